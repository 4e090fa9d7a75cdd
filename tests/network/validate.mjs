// Reads {lexicons, records} on stdin, and prints each record's problem, or null, as a JSON array.
import { json } from 'node:stream/consumers'
import { Lexicons } from '@atproto/lexicon'

const { lexicons, records } = await json(process.stdin)
const known = new Lexicons(lexicons)
console.log(JSON.stringify(records.map((record) => {
  try {
    known.assertValidRecord(record.$type, record)
    return null
  } catch (error) {
    return error.message
  }
})))
