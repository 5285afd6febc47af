import { parseScenario } from '../scenario/parse.ts';
import { answerCalls } from '../store/thread.ts';

const api = { parseScenario };
export type ScenarioApi = typeof api;

answerCalls(api);
