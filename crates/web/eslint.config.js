import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Titles and notes are other people's text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["site/js/**", "tests/**"], languageOptions: { globals: globals.browser } },
  // The script of a set as one page. `lint:page` runs in the folder above, so as to reach it.
  { files: ["render/src/page/*.mjs"], languageOptions: { globals: globals.browser } },
  { files: ["site/offline.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tools/**", "tests/**"], languageOptions: { globals: globals.node } },
];
