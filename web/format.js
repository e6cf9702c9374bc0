// Numbers and names, in words.

export const signed = (value) => {
  const digits = Math.abs(value).toFixed(2);
  return Number(digits) === 0 ? digits : `${value < 0 ? "−" : "+"}${digits}`;
};

export const percent = (share) => `${Math.round(100 * share)}%`;

export const number = (count) => count.toLocaleString("en");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** "2025-03" or "2025-03-01", as months since the start of the year 0. */
export const monthOf = (date) => 12 * Number(date.slice(0, 4)) + Number(date.slice(5, 7)) - 1;

export const monthName = (month, length = "long") =>
  `${new Date(2000, month % 12).toLocaleString("en", { month: length })} ${Math.floor(month / 12)}`;

export const capital = (text) => text.replace(/^./u, (first) => first.toUpperCase());

export const nameOf = (answer) => answer.item_name ?? answer.item;

export const facts = (...parts) => parts.filter(Boolean).join(" · ");

/** The class that colours a change. */
export const direction = (value) => (value < 0 ? "down" : "up");

export const votes = ({ praise, complaints }) => `${number(praise)} for, ${number(complaints)} against`;

export const LINKS = {
  stated: "a stated need",
  strong: "matters to this user",
  repeated: "raised several times by this user",
  once: "raised once by this user",
};
