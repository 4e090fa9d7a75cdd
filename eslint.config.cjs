// CommonJS, because only `require` looks in NODE_PATH, where `make lint` keeps ESLint.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "module", globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A record's text is hostile: use textContent.",
        })),
      ],
    },
  },
  {
    // The checker has no page and no network.
    files: ["bot/web/static/checker/**"],
    rules: { "no-restricted-globals": ["error", "document", "window", "navigator", "fetch"] },
  },
];
