import { render } from "preact";
import { startEngine } from "./engine/engine.ts";
import "./ui/style/base.css";
import "./ui/style/layout.css";
import { App } from "./ui/app.tsx";

const root = document.getElementById("app") ?? document.body;

function showFailure(error: Error) {
  render(
    <main class="card failure">
      <h1>hp32 cannot start in this browser</h1>
      <p>{error.message}</p>
    </main>,
    root,
  );
}

startEngine(showFailure).then((engine) => render(<App engine={engine} />, root), showFailure);
