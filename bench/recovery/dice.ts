export { Dice, times } from "@/lib/demo/dice";
