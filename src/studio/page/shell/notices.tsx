import type { JSX } from "preact";
import { act, isConnected, refusal, scene } from "../model/store";
import { Tool } from "./widgets";

/** Over the last good picture. */
export function Notices(): JSX.Element {
  const { messages = [], conflicts = [] } = scene.value ?? {};
  const errors = messages.filter(({ isError }) => isError);
  const warnings = messages.filter(({ isError }) => !isError);
  return (
    <div class="notices" role="alert">
      {!isConnected.value && <p class="notice error">The studio has stopped. Start it again, and your unsaved work will be there.</p>}
      {isConnected.value && refusal.value && (
        <p class="notice error"><span>{refusal}</span><Tool icon="close" label="Dismiss" run={() => (refusal.value = "")} /></p>
      )}
      {errors.length > 0 && <pre class="notice error">{errors.map(({ text }) => text).join("\n")}</pre>}
      {conflicts.map(({ path, theirs }, conflict) => (
        <p class="notice" key={path}>
          <span><code>{path}</code> was also changed in the file, to <code>{JSON.stringify(theirs).slice(0, 120)}</code></span>
          <button onClick={() => act("settle", { conflict, side: "ours" })}>Keep mine</button>
          <button onClick={() => act("settle", { conflict, side: "theirs" })}>Take the file's</button>
        </p>
      ))}
      {warnings.length > 0 && (
        <details class="notice warnings">
          <summary>{warnings.length} warning{warnings.length > 1 && "s"}</summary>
          <pre>{warnings.map(({ text }) => text).join("\n")}</pre>
        </details>
      )}
    </div>
  );
}
