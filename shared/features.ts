/** What an operator can turn off, and what players are then told. */
export const FEATURES = {
  chat: 'Chat is turned off on this server.',
  listing: 'Public listing is turned off on this server.',
  creation: 'Making new worlds is turned off on this server.',
};

export type Feature = keyof typeof FEATURES;
