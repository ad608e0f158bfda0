// The hook runs at every turn and tool call, so it is answered here, before anything else is loaded.
import(/* the rest is a bundle of its own */ "./main");
