import type { Reader } from "./types";

/** Answers each question, in their order. */
type ReadMany<Question, Answer> = (db: Reader, questions: Question[]) => Promise<Answer[]>;

interface Round<Question, Answer> {
  questions: Question[];
  answers: Promise<Answer[]>;
}

/** After every promise that is ready has run, and before any timer or I/O. */
function othersHaveAsked(): Promise<void> {
  return new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));
}

/**
 * Makes one query of the questions that are asked at the same moment, as when many batches are prepared side by side.
 * Nothing is cached: the query starts after the last of them was asked.
 */
export function readTogether<Question, Answer>(
  readMany: ReadMany<Question, Answer>,
): (db: Reader, question: Question) => Promise<Answer> {
  const rounds = new WeakMap<Reader, Round<Question, Answer>>();

  function openRound(db: Reader): Round<Question, Answer> {
    const questions: Question[] = [];
    const answers = othersHaveAsked().then(() => {
      rounds.delete(db);
      return readMany(db, questions);
    });
    rounds.set(db, { questions, answers });
    return { questions, answers };
  }

  return async (db, question) => {
    const { questions, answers } = rounds.get(db) ?? openRound(db);
    const place = questions.push(question) - 1;
    try {
      return (await answers)[place] as Answer;
    } catch (error) {
      if (questions.length === 1) throw error;
      // Another's question may have been the cause.
      return (await readMany(db, [question]))[0] as Answer;
    }
  };
}
