export { wirehudConfig } from './config.ts'
export { HudPage, test } from './fixture.ts'
export { expect } from './matchers.ts'
export type { OpenOptions, PictureOptions } from '../console/remote/driver/page-driver.ts'
