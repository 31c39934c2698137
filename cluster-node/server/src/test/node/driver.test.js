'use strict';
// The driver probes cloud metadata addresses as it loads, unless these are set first.
Object.assign(process.env, {
  SNOWFLAKE_DISABLE_PLATFORM_DETECTION: 'true',
  SNOWFLAKE_DISABLE_MINICORE: 'true',
  AWS_EC2_METADATA_DISABLED: 'true',
  GOOGLE_CLOUD_PROJECT: 'none',
  NO_GCE_CHECK: 'true',
});
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { after, before, test } = require('node:test');
const { promisify } = require('node:util');
const snowflake = require('snowflake-sdk');

snowflake.configure({ disableOCSPChecks: true, logLevel: 'OFF' });
const { FIRN_URL, FIRN_PASSWORD, FIRN_DATABASE, FIRN_SCRATCH } = process.env;
const connection = snowflake.createConnection({
  accessUrl: FIRN_URL, account: 'firn', username: 'admin', password: FIRN_PASSWORD,
});

function execute(sqlText, options = {}) {
  return new Promise((resolve, reject) => connection.execute({
    sqlText, ...options, complete: (error, statement, rows) => (error ? reject(error) : resolve({ statement, rows })),
  }));
}
const rows = async (sql, options) => (await execute(sql, options)).rows;

before(async () => {
  await promisify(connection.connect.bind(connection))();
  await execute(`create database ${FIRN_DATABASE}`);
});
after(() => promisify(connection.destroy.bind(connection))());

test('values arrive with their types', async () => {
  const [row] = await rows(`select -1.25 n, 'inf'::float f, 'snø' s, true b, null z, to_binary('00FF', 'hex') x,
      '1969-07-20'::date d, '2024-01-01 12:00:00.5 +02:00'::timestamp_tz t, parse_json('{"a": [1]}') v`);
  assert.deepEqual({ ...row, X: row.X.toString('hex'), D: row.D.toISOString(), T: row.T.toISOString() }, {
    N: -1.25, F: Infinity, S: 'snø', B: true, Z: null, X: '00ff',
    D: '1969-07-20T00:00:00.000Z', T: '2024-01-01T10:00:00.500Z', V: { a: [1] },
  });
});

test('an error has its code and state', () =>
  assert.rejects(rows('select * from nowhere'), { code: '002003', sqlState: '42S02' }));

test('binds singly and in batches, and describes', async () => {
  await execute('create table people (id int, name varchar)');
  const { statement } = await execute('insert into people values (?, ?)', { binds: [[1, "O'Neil"], [2, null]] });
  assert.equal(statement.getNumUpdatedRows(), 2);
  assert.deepEqual(await rows('select name from people where id = :1', { binds: [1] }), [{ NAME: "O'Neil" }]);
  const described = await execute('select * from people', { describeOnly: true });
  assert.deepEqual(described.statement.getColumns().map((column) => column.getType()), ['fixed', 'text']);
});

test('a large result arrives whole and in order', async () => {
  const result = await rows('select seq8() id from table(generator(rowcount => 150000)) order by id');
  assert.equal(result.length, 150000);
  assert.ok(result.every((row, index) => row.ID === index));
});

test('several statements run as one', async () => {
  const answers = await new Promise((resolve, reject) => {
    const seen = [];
    connection.execute({
      sqlText: 'select 1 a; select 2 a',
      parameters: { MULTI_STATEMENT_COUNT: 2 },
      complete(error, statement, result) {
        if (error) return reject(error);
        seen.push(result[0].A);
        return statement.hasNext() ? statement.NextResult() : resolve(seen);
      },
    });
  });
  assert.deepEqual(answers, [1, 2]);
});

test('an asynchronous query can be followed and cancelled', async () => {
  const quick = await execute('select 42 a', { asyncExec: true });
  const finished = await connection.getResultsFromQueryId({ queryId: quick.statement.getQueryId() });
  assert.deepEqual(await finished.streamRows().toArray(), [{ A: 42 }]);

  const { statement } = await execute('select max(random()) from table(generator(rowcount => 1000000000000))', { asyncExec: true });
  assert.equal(await connection.getQueryStatus(statement.getQueryId()), 'RUNNING');
  await promisify(statement.cancel.bind(statement))();
  await assert.rejects(connection.getResultsFromQueryId({ queryId: statement.getQueryId() }));
});

test('files go up, load and come back', async () => {
  const copies = path.join(FIRN_SCRATCH, 'copies');
  fs.mkdirSync(copies);
  fs.writeFileSync(path.join(FIRN_SCRATCH, 'a.csv'), '1\n2\n');
  fs.writeFileSync(path.join(FIRN_SCRATCH, 'b.csv'), '4\n');
  await execute('create table numbers (n int)');
  await execute(`put file://${FIRN_SCRATCH}/a.csv @%numbers`);
  await execute(`put file://${FIRN_SCRATCH}/b.csv @%numbers auto_compress = false`);
  await execute('copy into numbers');
  assert.deepEqual(await rows('select sum(n) total from numbers'), [{ TOTAL: 7 }]);
  await execute(`get @%numbers file://${copies}`);
  assert.deepEqual(fs.readdirSync(copies).sort(), ['a.csv.gz', 'b.csv']);
  assert.equal(fs.readFileSync(path.join(copies, 'b.csv'), 'utf8'), '4\n');
});
