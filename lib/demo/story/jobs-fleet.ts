import { job } from "./job";

/** The software on the ships. */
export const FLEET = {
  positions: job(
    ["fleet", 88, 92],
    "position-jumps",
    "Vessels jump inland on the live map",
    [
      "src/ais/filter.ts",
      "acceptPosition",
      "return report.valid;",
      "return report.valid && knotsBetween(last, report) < MAX_KNOTS;",
    ],
    {
      ask: "A few times a day, the live map shows a vessel ten miles inland for a minute.",
      finding: "Two shore stations relay the same report, and one of them garbles the longitude.",
      decision: "Drop a position that implies more than 40 knots, unless three in a row agree.",
      test: "accepts a real jump after an outage",
      failure: "expected 1 position, received 0",
    },
  ),
  uplink: job(
    ["fleet", 90, 95],
    "uplink-buffer",
    "Keep telemetry while the uplink is down",
    ["src/uplink/queue.ts", "enqueueReading", "if (!link.up) return;", "await spool.append(reading);"],
    {
      ask: "Engine telemetry has a gap for every minute that a vessel is out of range.",
      finding: "Readings are dropped while the uplink is down, which is a fifth of the Hamna crossing.",
      decision: "Spool to disk, up to 200 MB, and send alarms first when the uplink returns.",
      test: "sends alarms before older readings",
      failure: 'expected "bilge.high" first, received "rpm"',
    },
  ),
  eta: job(
    ["fleet", 94, 99],
    "arrival-estimates",
    "Estimate arrivals from the tidal stream",
    [
      "src/eta/estimate.ts",
      "estimateArrival",
      "const knots = vessel.serviceSpeed;",
      "const knots = vessel.serviceSpeed + streamAlong(leg, time);",
    ],
    {
      ask: "Arrival estimates on the Sound crossing are up to twenty minutes out at spring tides.",
      finding: "The estimate assumes still water. In the Sound the stream runs at four knots.",
      decision: "Add the tidal stream leg by leg, and publish estimates rounded to five minutes.",
      test: "is within five minutes at spring tides",
      failure: "expected an error under 5 minutes, received 7",
    },
  ),
  scanners: job(
    ["fleet", 97, 102],
    "scanner-sync",
    "Ramp scanners admit a ticket twice",
    [
      "src/boarding/sync.ts",
      "mergeScans",
      "return [...local, ...remote];",
      "return firstScanPerTicket([...local, ...remote]);",
    ],
    {
      ask: "With two ramp scanners offline, the same ticket can board twice.",
      finding: "The scanners only compare scans through the shore, though they share the ship's network.",
      decision: "Scanners sync with each other on board. The earliest scan wins, and the purser is told.",
      test: "flags the second scan of a ticket",
      failure: "expected 1 flagged scan, received 0",
    },
  ),
  drills: job(
    ["fleet", 101, 106],
    "drill-log",
    "Record safety drills in the electronic log",
    [
      "src/log/drills.ts",
      "recordDrill",
      "entries[drill.id] = drill;",
      "entries.push({ ...drill, corrects: previous?.id });",
    ],
    {
      ask: "Safety drills are still recorded on paper, and the surveyor wants them in the electronic log.",
      finding: "The log lets an entry be overwritten, which the surveyor will not accept.",
      decision: "The log is append-only. A correction is a new entry that names the old one.",
      test: "keeps the entry that was corrected",
      failure: "expected 2 entries, received 1",
    },
  ),
  shorePower: job(
    ["fleet", 103, 108],
    "shore-power",
    "Report shore power use at each berth",
    [
      "src/energy/meter.ts",
      "energyUsed",
      "return last.kwh - first.kwh;",
      "return sumOfRises(readings.map(({ kwh }) => kwh));",
    ],
    {
      ask: "The harbour trust bills us for shore power, and we cannot check its figures.",
      finding: "The meter at Kilbrae starts again from zero whenever the cable is unplugged.",
      decision: "Sum the rises between readings, and treat any fall as a reset.",
      test: "survives a meter reset",
      failure: "expected 412 kWh, received -1288",
    },
  ),
  fuel: job(
    ["fleet", 105, 113],
    "fuel-per-crossing",
    "Report fuel burned on each crossing",
    [
      "src/energy/fuel.ts",
      "fuelBurned",
      "return tank.before - tank.after;",
      "return integrate(flowMeter.between(departure, arrival));",
    ],
    {
      ask: "Operations want the fuel burned on each crossing, to compare timetables and speeds.",
      finding: "Tank levels swing by 300 litres in a swell, more than a short crossing burns.",
      decision: "Integrate the flow meter, and use tank levels only as a daily check.",
      test: "reports fuel for a crossing in a swell",
      failure: "expected 210 litres, received -85",
    },
  ),
  windAlerts: job(
    ["fleet", 109, 114],
    "wind-limits",
    "Alert the bridge when wind passes a berth's limit",
    [
      "src/weather/limits.ts",
      "exceedsLimit",
      "return wind.knots > berth.limit;",
      "return crosswind(wind.gust, wind.bearing, berth.heading) > berth.limit;",
    ],
    {
      ask: "Each berth has a wind limit, which masters look up in a binder. Alert the bridge before arrival.",
      finding: "The limit is for gusts across the berth, and the feed gives mean wind and its bearing.",
      decision: "Alert on the crosswind gust, and clear only after ten minutes below the limit.",
      test: "does not flap around the wind limit",
      failure: "expected 1 alert, received 14",
    },
  ),
};
