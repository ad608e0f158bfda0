#!/bin/sh
# Usage, in new network and mount namespaces: isolate.sh CHECKOUT NODE FOLDER... -- COMMAND...
# Brings loopback up, hides each FOLDER behind an empty one, and runs COMMAND. CHECKOUT and NODE stay in view.
set -eu
checkout=$1 node=$2
shift 2
ip link set lo up

# Held open, so that they can be mounted again once their paths are hidden.
exec 3<"$checkout" 4<"$node"
while [ "$1" != -- ]; do
  if [ -d "$1" ]; then mount -t tmpfs tmpfs "$1"; fi
  shift
done
shift
if [ ! -e "$checkout/package.json" ]; then
  mkdir -p "$checkout"
  mount --no-canonicalize --rbind /proc/self/fd/3 "$checkout"
fi
if [ ! -e "$node" ]; then
  mkdir -p "$(dirname "$node")"
  touch "$node"
  mount --no-canonicalize --bind /proc/self/fd/4 "$node"
fi
exec 3<&- 4<&-

cd "$checkout"
# Not `exec`: as the namespace's first process, this shell collects the orphans that daemons leave.
trap "exit 130" INT TERM
"$@" &
wait $!
