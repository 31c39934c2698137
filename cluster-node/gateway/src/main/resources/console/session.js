// A session over the same protocol as the drivers use, so the console can do only what its user may.
import { decodeCell } from './cells.js';

const TOKEN_EXPIRED = '390112';
const SESSION_GONE = new Set(['390104', '390111', '390115']);
const STILL_RUNNING = '333333';

/**
 * @typedef {{name: string, type: string, scale: ?number}} Column
 * @typedef {{queryId: string, columns: Column[], rows: (?string)[][], total: number, more: () => Promise<void>}} Result
 */

export const quoteName = (...parts) => parts.map((part) => `"${part.replaceAll('"', '""')}"`).join('.');
export const quoteText = (text) => `'${text.replaceAll('\\', '\\\\').replaceAll("'", "''")}'`;

async function send(path, headers, body) {
  const response = await fetch(path, { method: body ? 'POST' : 'GET', headers, body: body && JSON.stringify(body) })
    .catch(() => Promise.reject(new Error('The node does not answer. Check that it is running, and try again.')));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

function dataOf(reply) {
  if (!reply.success) throw Object.assign(new Error(reply.message), { code: reply.code, queryId: reply.data?.queryId });
  return reply.data;
}

export class Session {
  /** Keeps its tokens under `key` for as long as the browser's tab lives. */
  constructor(key) {
    this.key = key;
    this.state = JSON.parse(sessionStorage.getItem(key));
  }

  #remember(changes) {
    this.state = changes && { ...this.state, ...changes };
    sessionStorage.setItem(this.key, JSON.stringify(this.state));
  }

  async login(user, password, parameters) {
    const request = { LOGIN_NAME: user, PASSWORD: password, CLIENT_APP_ID: 'FirnConsole', SESSION_PARAMETERS: parameters };
    const data = dataOf(await (await send('/session/v1/login-request', {}, { data: request })).json());
    const { databaseName: database, schemaName: schema, warehouseName: warehouse, roleName: role } = data.sessionInfo;
    this.#remember({ user, token: data.token, masterToken: data.masterToken, database, schema, warehouse, role });
  }

  async logout() {
    // A session that cannot be reached ends by itself when it has been idle.
    await this.#request('/session?delete=true', {}).catch(() => {});
    this.#remember(null);
  }

  async #request(path, body, token = this.state.token) {
    const reply = await (await send(path, { Authorization: `Snowflake Token="${token}"` }, body)).json();
    if (reply.code === TOKEN_EXPIRED) {
      if (token === this.state.token) {
        this.renewal ??= this.#request('/session/token-request', {}, this.state.masterToken)
          .then((renewed) => this.#remember({ token: dataOf(renewed).sessionToken }))
          .finally(() => (this.renewal = null));
        await this.renewal;
      }
      return this.#request(path, body);
    }
    if (SESSION_GONE.has(reply.code) && this.state) {
      this.#remember(null);
      dispatchEvent(new Event('session-ended'));
    }
    return reply;
  }

  /**
   * @param {AbortSignal} [signal] cancels the statement
   * @returns {Promise<Result>} with the first rows; `more` fetches the next
   */
  async run(sqlText, signal) {
    const requestId = crypto.getRandomValues(new BigUint64Array(2)).join('-');
    signal?.addEventListener('abort', () => this.#request('/queries/v1/abort-request', { requestId }));
    let reply = await this.#request(`/queries/v1/query-request?requestId=${requestId}`, { sqlText });
    while (reply.code === STILL_RUNNING) reply = await this.#request(reply.data.getResultUrl);
    const data = dataOf(reply);
    if (!data.rowset) throw new Error('PUT and GET work on local files. Run them in `firn sql` or a driver.');
    this.#remember({
      database: data.finalDatabaseName,
      schema: data.finalSchemaName,
      warehouse: data.finalWarehouseName,
      role: data.finalRoleName,
      zone: data.parameters?.find((parameter) => parameter.name === 'TIMEZONE')?.value ?? this.state.zone,
    });
    const result = { queryId: data.queryId, columns: data.rowtype, rows: data.rowset, total: data.total };
    result.more = async () => {
      const chunk = await send(new URL(data.chunks[0].url).pathname, data.chunkHeaders);
      result.rows = result.rows.concat(JSON.parse(`[${await chunk.text()}]`));
      data.chunks.shift();
    };
    return result;
  }

  /** Every row, as an object with lower-case keys and JavaScript values. */
  async records(sqlText) {
    const result = await this.run(sqlText);
    while (result.rows.length < result.total) await result.more();
    return result.rows.map((row) =>
      Object.fromEntries(result.columns.map((column, at) => [column.name.toLowerCase(), decodeCell(row[at], column)])));
  }
}

export const CONSOLE_TAG = 'firn-console';

/** The user's own statements run here. */
export const worksheet = new Session('firn.worksheet');
/** The pages' queries run here, so that they stay out of the worksheet's transaction and its LAST_QUERY_ID. */
export const background = new Session('firn.background');

/** Runs one of the pages' queries, in the worksheet's role. */
export async function ask(sqlText) {
  if (background.state.role !== worksheet.state.role) await background.run(`use role ${quoteName(worksheet.state.role)}`);
  return background.records(sqlText);
}
