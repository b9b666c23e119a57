import { createHash } from "node:crypto";
import type { Plugin } from "vite";

/**
 * Folds the script and the styles into `index.html`, since a page opened from disk may not load a
 * module, and adds a policy under which it can reach no other host and run no other inline script.
 */
export function singlePage(): Plugin {
  return {
    name: "single-page",
    apply: "build",
    enforce: "post",
    generateBundle(_options, bundle) {
      const page = bundle["index.html"];
      if (page?.type !== "asset") this.error("the build made no index.html");
      let script = "";
      let style = "";
      for (const [name, file] of Object.entries(bundle)) {
        if (file === page) continue;
        if (file.type === "chunk") script += file.code.replace(/<(?=\/?script|!--)/gi, "\\x3c");
        else if (name.endsWith(".css")) style += file.source.toString();
        else this.error(`${name} cannot be folded into the page`);
        Reflect.deleteProperty(bundle, name);
      }
      const policy = [
        "default-src 'none'",
        `script-src ${hash(script)} file:`,
        `style-src ${hash(style)}`,
        "connect-src 'self'",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
      ].join("; ");
      const head = [
        `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
        `<style>${style}</style>`,
        `<script type="module">${script}</script>`,
        "</head>",
      ].join("\n");
      page.source = page.source
        .toString()
        .replace(/^ *<(script|link rel="stylesheet").*\n/gm, "")
        .replace("</head>", () => head);
    },
  };
}

function hash(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
