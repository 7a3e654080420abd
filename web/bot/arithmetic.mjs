// Arithmetic on short lists of numbers.

export const clip = (number, least, most) => Math.min(Math.max(number, least), most);
export const range = (length) => [...Array(length).keys()];
export const ascending = (a, b) => a - b;
export const mean = (numbers) => sum(numbers) / numbers.length;

/** The first of the items with the highest `score`. */
export const bestOf = (items, score) => items.reduce((best, each) => (score(each) > score(best) ? each : best));

export function sum(numbers) {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

export function dot(numbers, weights) {
  let total = 0;
  for (let place = 0; place < numbers.length; place++) total += numbers[place] * weights[place];
  return total;
}

/** Adds `others` to `numbers`, in place. */
export function addTo(numbers, others) {
  for (let place = 0; place < numbers.length; place++) numbers[place] += others[place];
  return numbers;
}

/** In place. */
export function relu(numbers) {
  for (let place = 0; place < numbers.length; place++) numbers[place] = (numbers[place] + Math.abs(numbers[place])) / 2; // no branch
  return numbers;
}

/** Makes `numbers` a copy of `others`. */
export function overwrite(numbers, others) {
  while (numbers.length > others.length) numbers.pop();
  for (let place = 0; place < others.length; place++) numbers[place] = others[place];
}
