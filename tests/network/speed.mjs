// Takes out the waiting and the work that only a lasting server needs. No answer changes.
import crypto from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { Code, ConnectError } from '@connectrpc/connect'
import Sqlite from 'better-sqlite3'
import dataPlaneRoutes from './node_modules/@atproto/bsky/dist/data-plane/server/routes/index.js'

export function speedUp({ pds, bsky }) {
  // For each request the AppView makes dozens to its own data plane, which is in this process.
  // The same messages go to the same handlers, without HTTP.
  dataPlaneRoutes(bsky.db, bsky.dataplane.idResolver)({
    service({ methods }, handlers) {
      const sent = (Message, fields) => Message.fromBinary(new Message(fields).toBinary())
      for (const [name, handle] of Object.entries(handlers)) {
        bsky.ctx.dataplane[name] = async (request) => {
          try {
            return sent(methods[name].O, await handle.call(handlers, sent(methods[name].I, request)))
          } catch (error) {
            throw ConnectError.from(error, Code.Internal)
          }
        }
      }
    },
  })

  // The sequencer looks for new writes with a back-off of up to a second. Wake it instead.
  const { sequencer } = pds.ctx
  const writes = new EventEmitter()
  const sequence = sequencer.sequenceEvts.bind(sequencer)
  let newest = 0
  sequencer.sequenceEvts = async (events) => {
    const numbers = await sequence(events)
    newest = Math.max(newest, ...numbers)
    writes.emit('write')
    return numbers
  }
  sequencer.exponentialBackoff = async () => newest > sequencer.lastSeen || once(writes, 'write')

  // Passwords are still hashed and compared, at the lowest cost.
  const { scrypt } = crypto
  crypto.scrypt = (password, salt, length, done) => scrypt(password, salt, length, { N: 2 }, done)

  // A repo's file is opened for each request, and each write and close would wait for the disk.
  const { prepare } = Sqlite.prototype
  const seen = new WeakSet()
  Sqlite.prototype.prepare = function (sql) {
    if (!seen.has(this) && !this.inTransaction) {
      seen.add(this)
      this.exec('PRAGMA synchronous = OFF')
    }
    return prepare.call(this, sql)
  }

  // The servers make several errors for each sound request.
  Error.stackTraceLimit = 0
}
