// scripts/test runs this from the top of the project, so that it covers src/web/boot.js too.
import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["target/", "dist/", "**/build/"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  // The type checker finds undefined names, and knows the browser's.
  { rules: { "no-undef": "off" } },
];
