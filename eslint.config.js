import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const forNode = ["*.js", "bindings/js/*.js", "**/node.js", "**/node-*.js"];

export default defineConfig(
  globalIgnores(["bin", "dist", "bindings/js/src/api.d.ts"]),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 250],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: forNode, languageOptions: { globals: globals.node } },
  { ignores: forNode, languageOptions: { globals: globals.browser } },
  { files: ["**/*.{ts,mts}"], extends: [typescript.configs.recommended] },
);
