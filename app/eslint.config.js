import js from "@eslint/js";

// tsc finds the names that are not defined.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } }];
