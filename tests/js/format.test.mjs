import assert from "node:assert/strict";
import test from "node:test";

import { equation, fillIn, number } from "../../linreg_app/player/assets/format.js";

test("numbers are written as Python's text.number writes them", () => {
  const values = [0, -2.5, 0.000085, 123456.7, 9.99996, -1.5e-9, 2.5e12];
  const written = ["0", "−2.5", "0.000085", "123457", "10", "−1.5e-9", "2.5e12"];
  assert.deepEqual(
    values.map((value) => number(value)),
    written,
  );
});

test("an equation takes each term's sign", () => {
  const form = {
    left: "ŷ",
    terms: [
      [1, "x"],
      [0, ""],
    ],
    rest: "",
  };
  assert.equal(equation(form, [-0.56667, -1.40222], 4), "ŷ = −1.402 x − 0.5667");
});

test("a value is never read as a placeholder", () => {
  assert.equal(fillIn("{a} of {b}", { a: "{b}", b: "$&" }), "{b} of $&");
});
