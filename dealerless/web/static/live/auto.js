// The answers that are given for a player, and the switches for them.

import { tell } from "@/api.js";
import { Button, Check } from "@/parts/forms.js";
import { html } from "@/ui.js";

/** @param {{switches: State["switches"]}} props */
export const AutoSwitches = ({ switches }) =>
  switches.length > 0 &&
  html`<section class="auto" aria-label="Answer for me">
    <h2 class="overline">Answer for me</h2>
    ${switches.map(
      ({ name, text, isOn }) =>
        html`<${Check} key=${name} label=${text} checked=${isOn}
          onChange=${() => tell("auto", { name, isOn: !isOn })} />`,
    )}
  </section>`;

/** Where the switches are out of sight, those that the player has turned on stay a tap away.
 * @param {{switches: State["switches"]}} props */
export const AutoBanners = ({ switches }) =>
  switches
    .filter(({ name, isOn }) => isOn && name !== "skip")
    .map(
      ({ name, text }) => html`<p key=${name} class="banner auto-on">
        <span>${text}</span>
        <${Button} onClick=${() => tell("auto", { name, isOn: false })}>Switch off<//>
      </p>`,
    );
