// What the careless GM's campaign should hold, worked out with none of the product's code.

export interface Gang {
  /** In the Leader column, which nothing here disturbs. */
  boss: string;
  name: string;
  isSecret: boolean;
  Might: number;
  Recon: number;
  Treasury: number;
  bonus: number;
  /** How many rows it has hired. */
  hands?: number;
}

export const HOUSE_RULES = [
  { Action: "Work", Score: "Might", Success: "Treasury +15", Failure: "Treasury -10 down to 0" },
  {
    Action: "Rob",
    Score: "Might",
    Against: "10 + Target's Recon",
    Success: "Take 20 Treasury from Target",
    Failure: "Give 5 Treasury to Target",
  },
];
/** In a file with templates, these are added, and the hands bring in gold as each week starts. */
export const HIRE = { Action: "Hire", Success: "Treasury +Template's Dowry; Create Template" };
export const HANDS = { Template: "Hands", Dowry: 4, Wage: 2, Might: 1, Recon: 1, Treasury: 50 };
export const WAGES = {
  Trigger: "Wages",
  Who: "Owner is blank",
  When: "Start of every week",
  Do: "Treasury +sum of assets' Wage",
};
export const TRIGGER_ROWS = [
  { Trigger: "Broke", When: "Treasury at most 0", Do: "Recon -1" },
  { Trigger: "Blind", When: "Recon below 0", Do: "Might +1" },
  { Trigger: "Rent", When: "Every 2 weeks", Do: "Treasury +3" },
];
export const TOWER = { Clock: "Tower", Size: 3, "Each turn": 1, "When full": "Treasury +100" };

export class Model {
  week = 1;
  progress = 0;
  // A secret gang's names start with Zz, and its gold is far above any other's.
  gangs: Gang[] = [
    { boss: "boss 0", name: "Open Ants", isSecret: false, Might: 2, Recon: 0, Treasury: 20, bonus: 2 },
    { boss: "boss 1", name: "Open Bees", isSecret: false, Might: -1, Recon: 1, Treasury: 10, bonus: 0 },
    { boss: "boss 2", name: "Zz Crows", isSecret: true, Might: 1, Recon: 2, Treasury: 7500, bonus: -1 },
  ];

  dc(target?: Gang) {
    return target ? 10 + target.Recon : 12;
  }

  succeeds(gang: Gang, die: number, target?: Gang) {
    return die === 20 || (die > 1 && die + gang.Might + gang.bonus >= this.dc(target));
  }

  chance(gang: Gang) {
    return Array.from({ length: 20 }, (_, n) => n + 1).filter((die) => this.succeeds(gang, die)).length / 20;
  }

  /** Work, or with a target Rob. */
  roll(gang: Gang, die: number, target?: Gang) {
    const hasWon = this.succeeds(gang, die, target);
    const [payer, taker] = hasWon ? [target, gang] : [gang, target];
    const sum = target ? [5, 20][Number(hasWon)] : [10, 15][Number(hasWon)];
    const paid = Math.min(sum, payer?.Treasury ?? sum);
    if (taker) taker.Treasury += paid;
    if (!payer || paid === 0) return;
    payer.Treasury -= paid;
    if (payer.Treasury > 0) return;
    payer.Recon = Math.max(-5, payer.Recon - 1);
    if (payer.Recon === -1) payer.Might = Math.min(10, payer.Might + 1);
  }

  hire(gang: Gang) {
    gang.Treasury += HANDS.Dowry;
    gang.hands = (gang.hands ?? 0) + 1;
  }

  endWeek() {
    if (this.week++ % 2 === 0) for (const gang of this.gangs) gang.Treasury += 3;
    if (this.progress < TOWER.Size && ++this.progress === TOWER.Size) this.gangs[0].Treasury += 100;
    for (const gang of this.gangs) gang.Treasury += HANDS.Wage * (gang.hands ?? 0);
  }

  /** Gives the way back to the numbers as they are now. */
  saved() {
    const { week, progress } = this;
    const numbers = this.gangs.map(({ Might, Recon, Treasury, hands }) => ({ Might, Recon, Treasury, hands }));
    return () => {
      Object.assign(this, { week, progress });
      for (const [n, own] of numbers.entries()) Object.assign(this.gangs[n], own);
    };
  }
}
