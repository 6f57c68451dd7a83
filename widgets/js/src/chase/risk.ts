import { signed } from "../text";

export const RISKS = Array.from({ length: 11 }, (_, index) => index - 5);

export const riskText = (risk: number): string => (risk ? signed(risk) : "0");
