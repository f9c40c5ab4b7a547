/** model.json, as docs/model-format.md specifies it. */

export interface Description {
  tag: string;
  aliases: string[];
  type: string;
  parent: string | null;
  interpreters: string[];
  extensions: string[];
  filenames: string[];
}

export interface Reading {
  given_characters: number;
  characters: number;
  as_typed: boolean;
  binary_probe: number;
  most_control_share: number;
}

type Signs = [opening: string, closing: string][];

export interface Windows {
  block_comments: Signs;
  line_comments: string[];
  lone_signs: string[];
  shortest_banner: number;
  shortest_code: number;
  whole_bytes: number;
  count: number;
  size: number;
  line_slack: number;
}

export interface Segmenting {
  line_gain: number;
  language_gain: number;
  line_bias: number;
  most_per_line: number;
  change_cost: number;
  change_cost_at_blank: number;
  indented_prose_cost: number;
  split_cost: number;
  split_cost_at_blank: number;
  most_per_statement: number;
  split_margin: number;
  min_confidence: number;
  line_characters: number;
  least_for_comment: number;
  comments: string[];
  prompts: string[];
  output_bonus: number;
  output_characters: number;
  outputs: string[];
  most_for_markup: number;
  markups: string[];
  blocks: Signs;
  strings: Signs;
  prose_blocks: Signs;
  least_beside_fence: number;
  least_own_language: number;
  fewest_lines: number;
  least_evidence: number;
  prose_per_line: number;
  split_margin_per_line: number;
  least_to_cut_a_file: number;
}

/** The settings that a format lacks, with the values at which they do nothing. */
export const lackingIn = (version: number): Partial<Segmenting> => ({
  ...(version < 3 && { prose_blocks: [], least_beside_fence: -1e6, least_own_language: 0, fewest_lines: 1 }),
  ...(version < 4 && { least_evidence: -1e6, prose_per_line: 0, split_margin_per_line: 0, least_to_cut_a_file: 0 }),
});

export interface Naming {
  relatives: boolean;
  remainder: number;
  sure: number;
  usual: Record<string, string>;
  hosts: string[];
  host_signs: string[];
}

export interface Manifest {
  format_version: number;
  kind: string;
  languages: string[];
  unknown?: string;
  names: Record<string, Partial<Description> | undefined>;
  bits: number;
  columns: number;
  reading: Reading;
  windows: Windows;
  step: number;
  sharpness: [size: number, value: number][];
  bias: number[];
  shebang: { logit: number; characters: number };
  deciding: { name_logit: number; ruled_out_remainder: number; surely_prose: number };
  min_confidence: number;
  long_strings?: { signs: string[]; name_logit: number };
  naming?: Naming;
  segmenting?: Segmenting;
  files: Record<string, string>;
  checksum: string;
}
