#!/bin/sh
# Usage, in new network and mount namespaces: isolate.sh CHECKOUT NODE OTHER_NODE FOLDER... -- COMMAND...
# Brings loopback up, hides each FOLDER behind an empty one, and runs COMMAND. CHECKOUT and both Nodes stay in view.
set -eu
checkout=$1 node=$2 other_node=$3
shift 3
ip link set lo up

# Held open, so that they can be mounted again once their paths are hidden.
exec 3<"$checkout" 4<"$node" 5<"$other_node"
while [ "$1" != -- ]; do
  if [ -d "$1" ]; then mount -t tmpfs tmpfs "$1"; fi
  shift
done
shift
if [ ! -e "$checkout/package.json" ]; then
  mkdir -p "$checkout"
  mount --no-canonicalize --rbind /proc/self/fd/3 "$checkout"
fi
show() {
  [ ! -e "$1" ] || return 0
  mkdir -p "$(dirname "$1")"
  touch "$1"
  mount --no-canonicalize --bind "/proc/self/fd/$2" "$1"
}
show "$node" 4
show "$other_node" 5
exec 3<&- 4<&- 5<&-

cd "$checkout"
# Not `exec`: as the namespace's first process, this shell collects the orphans that daemons leave.
trap "exit 130" INT TERM
"$@" &
wait $!
