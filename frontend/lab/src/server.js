// The extension decides nothing about the course: it asks euleragent_kit/lab/server.py.
import { ServerConnection } from "@jupyterlab/services";

/** The reply is empty if there is nothing to show, or the server lacks the kit. It has `error` if the asking failed. */
export async function ask(wanted, body) {
  const settings = ServerConnection.makeSettings();
  const request = { method: "POST", body: JSON.stringify(body) };
  try {
    const response = await ServerConnection.makeRequest(`${settings.baseUrl}euleragent/${wanted}`, request, settings);
    if (response.status === 404) return {};
    return response.ok ? await response.json() : { error: `The server answered ${response.status}.` };
  } catch {
    return { error: "The Jupyter server did not answer." };
  }
}
