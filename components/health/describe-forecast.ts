export { describeForecast } from "@/lib/health/forecast-text";
