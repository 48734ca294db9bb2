import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { post, reasonOf } from "../model/api";
import { frame } from "../model/player";
import { catalog, exportStatus, inTurn, scene } from "../model/store";
import type { ExportPlan } from "../model/types";
import { openDialog } from "./shortcuts";
import { Choice, Dialog } from "./widgets";

const kinds = {
  still: { words: "Still", ending: ".png" },
  clip: { words: "Clip", ending: ".mp4" },
  target: { words: "Store target", ending: ".mp4" },
  sheet: { words: "Sprite sheet", ending: "-sheet.png" },
};

export function ExportProgress(): JSX.Element | null {
  if (!exportStatus.value) return null;
  const { stage, file, done, total } = exportStatus.value;
  const outcomes = { running: "Exporting", done: "Wrote", failed: "Could not write", cancelled: "Cancelled" };
  return (
    <span class={`progress ${stage}`} role="status">
      {outcomes[stage]} {file}
      {stage === "running" && <><progress value={done} max={total} /><button type="button" onClick={() => inTurn(() => post("cancel"))}>Cancel</button></>}
    </span>
  );
}

export function ExportDialog(): JSX.Element {
  const stem = (scene.value?.original || scene.value?.name || "").replace(/\.[^./]*$/, "");
  const [order, setOrder] = useState({
    kind: "clip", file: `${stem}.mp4`, frame: frame.peek(), quality: "standard", target: catalog.targets[0] ?? "", engine: catalog.engines[0] ?? "",
  });
  const [plan, setPlan] = useState<ExportPlan | string>("");
  const [isAsking, setAsking] = useState(false);
  const ask = (name: "plan" | "export", replace: boolean): Promise<boolean> => inTurn(async () => {
    const reply = await post<ExportPlan>(name, { ...order, replace }).catch(reasonOf);
    setPlan(reply);
    setAsking(name === "export" && typeof reply !== "string" && !reply.hasStarted);
  });
  useEffect(() => void ask("plan", false), [order]);

  const choice = (label: string, key: "quality" | "target" | "engine", choices: string[]): JSX.Element => (
    <label>{label}<Choice label={label} value={order[key]} choices={choices} choose={(chosen) => setOrder({ ...order, [key]: chosen })} /></label>
  );
  const status = exportStatus.value;
  return (
    <Dialog title="Export" close={() => (openDialog.value = null)}>
      <form onSubmit={(event) => { event.preventDefault(); void ask("export", false); }}>
        <div class="tabs" role="group" aria-label="Kind">
          {Object.entries(kinds).map(([kind, { words, ending }]) => (
            <button type="button" key={kind} aria-pressed={order.kind === kind} onClick={() => setOrder({ ...order, kind, file: stem + ending })}>{words}</button>
          ))}
        </div>
        <label>File<input value={order.file} onInput={({ currentTarget }) => setOrder({ ...order, file: currentTarget.value })} /></label>
        {order.kind === "target" && choice("Target", "target", catalog.targets)}
        {order.kind === "sheet" && choice("Engine", "engine", catalog.engines)}
        {choice("Quality", "quality", ["draft", "standard", "final"])}
        {typeof plan === "string" ? plan && <p class="notice error">{plan}</p> : <pre class="command" aria-label="Command">{plan.command}</pre>}
        {typeof plan !== "string" && plan.saves && <p class="soft">The scene is saved first.</p>}
        {status && status.messages.length > 0 && <pre class="notice">{status.messages.join("\n")}</pre>}
        {isAsking ? (
          <footer>
            <span role="alert">{order.file} is there already.</span>
            <button type="button" onClick={() => setAsking(false)}>Keep it</button>
            <button type="button" class="primary" onClick={() => ask("export", true)}>Replace it</button>
          </footer>
        ) : <footer><ExportProgress /><button key="export" class="primary" disabled={status?.stage === "running"}>Export</button></footer>}
      </form>
    </Dialog>
  );
}
