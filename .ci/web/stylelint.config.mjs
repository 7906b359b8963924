// Only what Safari 15.4 lacks.
export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        browsers: ["safari 15.4", "ios_saf 15.4"],
        ignorePartialSupport: true,
        // The page works without these.
        ignore: ["css-overscroll-behavior", "css3-cursors", "css3-cursors-grab", "text-size-adjust", "css-touch-action"],
      },
    ],
    // The plugin's tables leave these out.
    "function-disallowed-list": ["color-mix", "light-dark", "round", "mod", "rem", "linear"],
    "property-disallowed-list": ["/^container/", "/^text-wrap/", "/^offset/", "content-visibility"],
    "at-rule-disallowed-list": ["container", "property", "scope", "starting-style"],
    "declaration-property-value-disallowed-list": { "/^overflow/": ["clip"] },
    "media-feature-range-notation": "prefix",
  },
};
