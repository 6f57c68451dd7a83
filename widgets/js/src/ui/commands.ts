import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Switches } from "../base/view";
import type { Command, Reply, SendOptions } from "./link";

/** What every control can reach: Python, the message line, and how the GM likes to roll. */
export interface Commands {
  /** Sends a command; a refusal goes to the message line. */
  send(command: Command, options?: SendOptions): Promise<Reply>;
  /** Sends a command whose caller shows any refusal itself. */
  ask(command: Command, options?: SendOptions): Promise<Reply>;
  /** Moves whenever the game does. */
  revision: unknown;
  /** The widget takes no commands. A fieldset tells only buttons and boxes so. */
  disabled?: boolean;
  error: string;
  setError(message: string): void;
  /** Python runs in the browser, as in JupyterLite, so nothing can connect to it. */
  inBrowser: boolean;
  projected: boolean;
  setProjected(on: boolean): void;
  hold: boolean;
  typing: boolean;
  /** This and `secret` are for rolls outside a scene. */
  visibility: string;
  secret: boolean;
  setSwitches(changes: Partial<Switches>): void;
}

export const CommandsContext = createContext<Commands | null>(null);

export const useCommands = (): Commands => useContext(CommandsContext) as Commands;

/** Sends verbs to one scene. */
export function useVerbs(scene: { id: string }): (verb: string, args?: object) => Promise<Reply> {
  const { send } = useCommands();
  return (verb, args) => send({ do: verb, scene: scene.id, args });
}

/**
 * For a control that shows its own refusal. Returns the latest refusal, a function that sends a command and tells
 * whether it was accepted, and one that clears the refusal.
 */
export function useAttempt(): [string, (command: Command) => Promise<boolean>, () => void] {
  const { ask } = useCommands();
  const [problem, setProblem] = useState("");
  async function attempt(command: Command): Promise<boolean> {
    const { error } = await ask(command);
    setProblem(error ?? "");
    return error === undefined;
  }
  return [problem, attempt, () => setProblem("")];
}

const TYPING_PAUSE_MS = 250;

/**
 * Asks whenever the question or one of the `inputs` changes, after a pause if it is being typed. Returns the latest
 * reply with the question that it answers, and a function that replaces them.
 */
export function useReply<Q>(
  question: Q | undefined,
  typed: boolean,
  ask: (question: Q, signal: AbortSignal) => Promise<Reply>,
  inputs: unknown[] = [],
): [(Reply & { to: Q }) | undefined, (reply: Reply & { to: Q }) => void] {
  const [latest, setLatest] = useState<Reply & { to: Q }>();
  useEffect(() => {
    if (question === undefined) return;
    const stop = new AbortController();
    const take = (reply: Reply): unknown => stop.signal.aborted || setLatest({ ...reply, to: question });
    const timer = setTimeout(() => ask(question, stop.signal).then(take), typed ? TYPING_PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [question, ...inputs]);
  return [latest, setLatest];
}

/** A form's `onSubmit`, which keeps the browser from leaving the page. */
export const submitWith =
  (work: (form: HTMLFormElement) => unknown) =>
  (event: Event): void => {
    event.preventDefault();
    work(event.currentTarget as HTMLFormElement);
  };
