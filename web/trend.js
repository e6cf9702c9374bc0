// Charts of an answer's trend.
import { el, svg } from "./dom.js";
import { counted, monthName, monthOf } from "./format.js";

const [LEFT, TOP, STAR, FLOOR, HEIGHT, VOLUME] = [30, 12, 36, 206, 228, 34];
const [WIDEST, MOST_POINTS, MOST_BARS, LABEL_WIDTH] = [980, 48, 16, 110];

/** The fewest months of 1, 3, 6, 12 and so on that cut `span` into at most `most` parts. */
function stepFor(span, most) {
  let months = 1;
  while (span > most * months) months = months === 1 ? 3 : 2 * months;
  return months;
}

/** Joins months where there are too many to draw, summing `amount` of each. */
function bucketsOf(trend, most, amount) {
  const [first, last] = [monthOf(trend[0].month), monthOf(trend.at(-1).month)];
  const months = stepFor(last - first + 1, most);
  const start = first - (first % months);
  const length = Math.floor((last - start) / months) + 1;
  const buckets = Array.from({ length }, (_, b) => ({ month: start + b * months, reviews: 0, sum: 0 }));
  trend.forEach((entry, index) => {
    const bucket = buckets[Math.floor((monthOf(entry.month) - start) / months)];
    bucket.reviews += entry.reviews;
    bucket.sum += amount(entry, index);
  });
  return { buckets, months, start, span: length * months };
}

const y = (rating) => TOP + (5 - rating) * STAR;
const isoMonth = (month) => `${Math.floor(month / 12)}-${String((month % 12) + 1).padStart(2, "0")}`;

function axes({ start, span }, x, width) {
  const step = stepFor(span, width / LABEL_WIDTH);
  const months = Array.from({ length: span }, (_, m) => start + m);
  const label = (month) => (step < 12 ? monthName(month, "short") : String(month / 12));
  return [
    [1, 2, 3, 4, 5].map((stars) => [
      svg("path.grid", { d: `M${LEFT} ${y(stars)}H${width}` }),
      svg("text", { y: y(stars) + 4 }, `${stars}★`),
    ]),
    months
      .filter((month) => month % step === 0 && x(month) < width - 60)
      .map((month) => [
        svg("path.grid", { d: `M${x(month)} ${FLOOR}v18` }),
        svg("text", { x: x(month) + 4, y: FLOOR + 16 }, label(month)),
      ]),
  ];
}

function step({ from, date, to, before, after }, x) {
  const d = `M${x(monthOf(from))} ${y(before)}H${x(monthOf(date))}V${y(after)}H${x(monthOf(to) + 1)}`;
  return svg(`path.step.${after < before ? "down" : "up"}`, { d });
}

/** `reviewsHref` turns a period into the address of its reviews. */
export function ratingChart(trend, changes, reviewsHref) {
  const width = Math.min(WIDEST, document.querySelector("main").clientWidth - 30);
  const all = bucketsOf(trend, Math.min(MOST_POINTS, width / 12), (entry) => entry.reviews * entry.rating);
  const x = (month) => LEFT + (width - LEFT) * Math.min(1, Math.max(0, (month - all.start) / all.span));
  const filled = all.buckets.filter((bucket) => bucket.reviews > 0);
  const most = Math.max(...filled.map((bucket) => bucket.reviews));
  const slot = (width - LEFT) / all.buckets.length;
  const place = ({ month, sum, reviews }) => [x(month) + slot / 2, y(sum / reviews)];

  const point = (bucket) => {
    const { month, reviews, sum } = bucket;
    const [cx, cy] = place(bucket);
    const height = Math.max(1, (VOLUME * reviews) / most);
    const period = { since: isoMonth(month), until: isoMonth(month + all.months - 1) };
    const when = `${all.months > 1 ? "From " : ""}${monthName(month)}`;
    return svg(
      "a",
      { href: reviewsHref(period), tabindex: -1 },
      svg("title", `${when}: ${(sum / reviews).toFixed(1)} from ${counted(reviews, "review")}`),
      svg("rect.slot", { x: x(month), width: slot, height: FLOOR }),
      svg("rect.volume", { x: cx - 0.4 * slot, y: FLOOR - height, width: 0.8 * slot, height }),
      svg("circle", { cx, cy, r: 2 + 3 * Math.sqrt(reviews / most) }),
    );
  };
  const each = all.months > 1 ? `${all.months} months` : "a month";
  return [
    svg(
      "svg.trend",
      { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": "Ratings over time" },
      axes(all, x, width),
      svg("polyline", { points: filled.map(place).join(" ") }),
      changes.filter(({ kind }) => kind === "rating").map((change) => step(change, x)),
      filled.map(point),
    ),
    el("p.detail", `Each point is the mean rating of ${each}, and the bars show how many reviews there were. Choose one to read them.`),
  ];
}

/** A topic's share of the reviews. A period with one review must not dwarf the others. */
export function shareChart(trend, topic) {
  const { buckets } = bucketsOf(trend, MOST_BARS, (_, index) => topic.trend[index]);
  const top = Math.min(1, 0.1 + 3 * topic.share);
  const bar = ({ sum, reviews }, index) => {
    const height = 100 * Math.min(1, sum / Math.max(reviews, 1) / top);
    return svg("rect", { x: 10 * index + 1, y: 100 - height, width: 8, height });
  };
  const frame = { viewBox: `0 0 ${10 * buckets.length} 100`, preserveAspectRatio: "none", "aria-hidden": true };
  return svg("svg.spark", frame, buckets.map(bar));
}
