// Python sends arrays as base64, in Plotly's own {dtype, bdata, shape} form.

const TYPES = { f8: Float64Array, u1: Uint8Array };

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const sources = new WeakMap();

function arrayOf(source) {
  const { dtype, bdata, shape } = source;
  const flat = new TYPES[dtype](bytesOf(bdata).buffer);
  const [rows, width] = shape;
  const rowOf = (_, row) => flat.subarray(row * width, (row + 1) * width);
  const array = shape.length === 1 ? flat : Array.from({ length: rows }, rowOf);
  sources.set(array, source);
  return array;
}

export const decode = (json) =>
  JSON.parse(json, (_, value) => (value?.bdata === undefined ? value : arrayOf(value)));

export const encode = (decoded) => JSON.stringify(decoded, (_, value) => sources.get(value) ?? value);
