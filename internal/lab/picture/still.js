// Reads a list of specs, and prints the list of their SVG files.
const echarts = require(process.argv[1]);

// Node has no fonts, and the reader's are not known: allow for a wide one.
echarts.setPlatformAPI({
  measureText(text, font = "") {
    const size = Number(font.match(/([\d.]+)px/)?.[1] ?? 12) * (font.includes("bold") ? 1.14 : 1);
    const em = (letter) => (/[ .,:;'()fijlrt]/.test(letter) ? 0.36 : /[mwMW]/.test(letter) || letter > "\u2000" ? 1 : /[A-Z]/.test(letter) ? 0.72 : 0.63);
    return { width: size * [...text].reduce((sum, letter) => sum + em(letter), 0) };
  },
});

const shorten = (svg) => svg.replace(/ (?:d|transform|points)="[^"]*"/g, (shape) => shape.replace(/(\.\d\d)\d+/g, "$1")).replace(/>\s+</g, "><");
const specs = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(specs.map((spec) => shorten(still(echarts, spec, 760)))));
