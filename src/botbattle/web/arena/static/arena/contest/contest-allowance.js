// The contest that is selected for the game on screen. Bots get what it allows.

let contest = null;

export function playFor(selected) {
  contest = selected ?? null;
}

export const contestId = () => contest?.id;

export const contestLanguages = () => contest?.languages;

export const uploadLimit = (usualBytes) => (contest ? contest.uploadMb * 2 ** 20 : usualBytes);

/** The path of an upload, whose limit the server finds before it reads the body. */
export const forContest = (path) => (contest ? `${path}?contest=${contest.id}` : path);
