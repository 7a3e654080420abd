{{ heading }}

{{ network }}
const exported = {
  NETWORK: {{ kind | tojson }},
  OBSERVATION_VERSION: {{ observation_version }},
  forward: network.forward,
{% if packaged %}
  // The policy is a module, since every bundler takes those along.
  async usualSource() {
    const { default: base64 } = await import("./policy.js");
    return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  },
{% else %}
  usualSource: () => new URL("./policy.bin", import.meta.url),
{% endif %}
};

{{ bot -}}
