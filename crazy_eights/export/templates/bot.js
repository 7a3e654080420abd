{{ heading }}
{% if form == "package" %}

// The policy is a module, since every bundler takes those along. Vite refuses a dynamic import in a worker.
import base64 from "./policy.js";
{% elif form in ("commonjs", "page") %}
"use strict";
{% endif %}

{{ network }}
const exported = {
  NETWORK: {{ kind | tojson }},
  OBSERVATION_VERSION: {{ observation_version }},
  forward: network.forward,
{% if form == "module" %}
  usualSource: () => new URL("./policy.bin", import.meta.url),
{% elif form != "page" %}
  usualSource: () => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
{% endif %}
};

{{ built("bot.js") -}}
{% if form == "commonjs" %}
const base64 = "{{ base64 }}";
module.exports = bot;
{% elif form == "page" %}
const offered = {{ offered | tojson }};

// The page and its workers share this one file.
if (globalThis.document) (async () => {
{{ built("page.js") -}}
})();
else {
{{ built("worker.js") -}}
}
{% else %}
{{ built("exports.js") -}}
{% endif %}
