// An error boundary: a bug in drawing gives a message, and not a frozen page.

import { html, useErrorBoundary } from "@/ui.js";

/** @param {{children: any}} props */
export function ErrorBoundary({ children }) {
  const [fault] = useErrorBoundary((error) => console.error(error));
  if (fault) {
    return html`<main class="middle">
      <h1>This page has a bug</h1>
      <p>Nothing is lost: reload it to go on. <code>${String(fault)}</code></p>
    </main>`;
  }
  return children;
}
