import { job } from "./job";

/** The booking service. */
export const API = {
  tideTimes: job(
    ["api", 371, 376],
    "tide-times",
    "Shift departures at tidal harbours",
    [
      "src/timetable/tides.ts",
      "departureFor",
      "return sailing.scheduledAt;",
      "return nextSafeWindow(sailing.scheduledAt, harbour.tides, vessel.draught);",
    ],
    {
      ask: "At low water the big vessels cannot leave Kilbrae, but the timetable still sells the scheduled departure.",
      finding:
        "The tide table is loaded for every harbour, but only the harbour master's report ever reads it.",
      decision: "A departure moves to the next safe window, and never earlier than the time that was sold.",
      test: "keeps a departure that is already in a safe window",
      failure: "expected 06:40, received 19:05",
    },
  ),
  idempotent: job(
    ["api", 374, 379],
    "idempotent-payments",
    "A double tap on Pay charges the card twice",
    [
      "src/payments/charge.ts",
      "chargeBooking",
      "return provider.charge(booking.total);",
      "return provider.charge(booking.total, { idempotencyKey: booking.id });",
    ],
    {
      ask: "Eleven passengers were charged twice last month. Each had tapped Pay again on a slow connection.",
      finding: 'Both requests pass the "already paid" check before either has written its payment.',
      decision: "The booking's id is the idempotency key, so the provider settles the race for us.",
      test: "charges once for two concurrent requests",
      failure: "expected 1 charge, received 2",
    },
  ),
  islanders: job(
    ["api", 380, 385],
    "islander-fares",
    "Apply the islander discount to return legs",
    [
      "src/fares/discounts.ts",
      "applyDiscounts",
      "const legs = [booking.outward];",
      "const legs = [booking.outward, ...booking.returns];",
    ],
    {
      ask: "Residents get the islander discount on the way out and pay the full fare on the way home.",
      finding: "Discounts are worked out before the return legs have been added to the booking.",
      decision: "Each leg is discounted and rounded by itself, in pence, so a cancelled leg refunds exactly.",
      test: "discounts an open return",
      failure: "expected 1260 pence, received 1261",
    },
  ),
  clockChange: job(
    ["api", 383, 388],
    "clock-change",
    "Night sailings are an hour out when the clocks change",
    [
      "src/timetable/duration.ts",
      "arrivalOf",
      "return addMinutes(localTime(departure), route.minutes);",
      "return localTime(addMinutes(departure, route.minutes));",
    ],
    {
      ask: "The night sailing to Hamna showed an arrival an hour late on the Sunday when the clocks went back.",
      finding: "The crossing time is added to the local time, which repeats an hour that night.",
      decision: "Times are stored and added in UTC. Only the response is in the harbour's zone.",
      test: "arrives on time across the clock change",
      failure: "expected 06:30, received 07:30",
    },
  ),
  manifest: job(
    ["api", 386, 391],
    "manifest-export",
    "Send the passenger manifest before departure",
    [
      "src/manifest/export.ts",
      "buildManifest",
      "const people = booking.passengers.filter(hasTicket);",
      "const people = booking.passengers.filter(isCheckedIn);",
    ],
    {
      ask: "The coastguard needs the passenger manifest ten minutes before departure. Pursers type it by hand.",
      finding: "Infants travel without a ticket, so an export of tickets leaves them off the manifest.",
      decision: "The manifest counts people who have checked in, never tickets.",
      test: "lists an infant without a ticket",
      failure: "expected 214 on board, received 211",
    },
  ),
  rateLimit: job(
    ["api", 389, 394],
    "search-rate-limit",
    "Rate-limit the sailing search",
    [
      "src/http/limits.ts",
      "limitSearch",
      "const key = request.ip;",
      "const key = request.partnerId ?? request.ip;",
    ],
    {
      ask: "One reseller's crawler makes two thirds of all searches, and slows the rest on Friday evenings.",
      finding: "A limit by address would also lock out the ships, whose passengers share one uplink.",
      decision: "Partners are limited by their key, at 20 searches a second. Ships' addresses are exempt.",
      test: "lets a ship's passengers through",
      failure: "expected status 200, received 429",
    },
  ),
  waitlist: job(
    ["api", 393, 399],
    "waitlist",
    "Offer freed places to the waiting list",
    [
      "src/bookings/waitlist.ts",
      "offerPlace",
      "const next = waiting[0];",
      "const next = waiting.find((entry) => fits(entry.vehicle, freed));",
    ],
    {
      ask: "Places freed by a cancellation go back on sale, though people are on the waiting list.",
      finding: "The first in the list may have a motorhome, and the freed place may only fit a car.",
      decision: "A place is offered to the first entry that fits, and held for two hours.",
      test: "skips a vehicle that does not fit",
      failure: "expected an offer to entry 2, received none",
    },
  ),
  slowSearch: job(
    ["api", 396, 402],
    "availability-index",
    "Availability takes four seconds in July",
    [
      "src/availability/query.ts",
      "placesLeft",
      "const booked = await countBookings(sailing.id);",
      "const booked = await bookedBySailing(sailingIds);",
    ],
    {
      ask: "The availability calendar takes four seconds for a summer month, and a tenth of that in winter.",
      finding: "It counts bookings once for each sailing: 412 queries for July on the Hamna route.",
      decision: "One grouped query for the month, and no cache: stale availability oversells.",
      test: "reads a month in one query",
      failure: "expected 1 query, received 31",
    },
  ),
  refunds: job(
    ["api", 404, 412],
    "automatic-refunds",
    "Refund cancelled sailings automatically",
    [
      "src/refunds/batch.ts",
      "refundSailing",
      "for (const booking of bookings) await refund(booking);",
      "await inBatches(bookings, 25, (booking) => refund(booking, { key: booking.id }));",
    ],
    {
      ask: "When weather cancels a sailing, the office refunds each booking by hand. Refund them automatically.",
      finding:
        "The refund webhook can arrive before our own transaction commits, and is then dropped as unknown.",
      decision:
        "Refunds go out in batches of 25, each keyed by its booking, so a batch can be run again safely.",
      test: "settles every refund of a cancelled sailing",
      failure: "timed out after 5000 ms waiting for refund.settled",
    },
  ),
  deckHold: job(
    ["api", 407, 418],
    "deck-hold",
    "Hold vehicle deck space during checkout",
    [
      "src/deck/holds.ts",
      "holdSpace",
      "if (deck.freeMetres >= vehicle.length) return accept(vehicle);",
      "return deck.reserve(vehicle.length, { expiresIn: HOLD_MINUTES });",
    ],
    {
      ask: "Two drivers can pay for the last space on the vehicle deck. Hold the space while checkout is open.",
      finding:
        "Deck space is checked when checkout opens and taken when it ends, with nothing held in between.",
      decision: "A hold lasts 15 minutes, and is counted in lane metres, not in vehicles.",
      test: "releases the deck space when a hold expires",
      failure: "expected 4.8 m free, received 0",
    },
  ),
  changelog: job(
    ["api", 409, 416],
    "partner-changelog",
    "Publish a changelog for the partner API",
    [
      "src/partners/changelog.ts",
      "changesSince",
      "return releases.map(({ notes }) => notes);",
      "return diffSchemas(previous.openapi, current.openapi);",
    ],
    {
      ask: "Partners learn of API changes when their integration breaks. Publish a changelog with each release.",
      finding: "Release notes miss a third of the changes that the OpenAPI schema shows.",
      decision: "The changelog is drawn from the schema's diff, and a breaking change fails the release.",
      test: "marks a removed field as breaking",
      failure: 'expected "breaking", received "changed"',
    },
  ),
  rowLocks: job(
    ["api", 411, 415],
    "deck-row-locks",
    "Lock the deck row when space is taken",
    [
      "src/deck/store.ts",
      "takeSpace",
      "const deck = await decks.find(sailingId);",
      "const deck = await decks.findForUpdate(sailingId);",
    ],
    {
      ask: "Two transactions can read the same free deck space. Holds cannot be trusted until the row is locked.",
      finding: "The deck is read outside the transaction that changes it.",
      decision: "Lock one deck row at a time, in order of departure, so that return trips cannot deadlock.",
      test: "serialises two bookings of one deck",
      failure: "deadlock detected",
    },
  ),
};
