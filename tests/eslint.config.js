import js from "@eslint/js";
import globals from "globals";
import tseslint from "typescript-eslint";

export default tseslint.config(
  { ignores: ["**/test-results"] },
  js.configs.recommended,
  { files: ["static/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.ts"],
    // The type-aware rules catch an assertion that lacks its `await`, and so could never fail.
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
);
