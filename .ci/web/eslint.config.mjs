// Only what Safari 15.4 lacks. Biome has the style, and TypeScript the types.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2022"],
  {
    settings: { browsers: ["safari 15.4", "ios_saf 15.4"], lintAllEsApis: true },
    rules: {
      // Safari 15.4 has these of 2023, and lacks these of earlier years.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // A method is known by its name alone.
      ...Object.fromEntries(
        ["toreversed", "tosorted", "tospliced", "with"].map((name) => [
          `es-x/no-array-prototype-${name}`,
          ["error", { aggressive: true }],
        ]),
      ),
    },
  },
];
