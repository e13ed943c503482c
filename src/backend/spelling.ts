// How the embedded wasm is spelled in printable ASCII. A byte below `DIGITS` is one digit. A larger one is led by the
// first or the second character before the digits, which stand for once and twice `DIGITS`.

export const DIGITS: number = 86;
/** The code of ")". The last digit is "~". */
export const FIRST_DIGIT: number = 41;
