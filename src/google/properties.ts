import type { ScriptProperties } from "../store/properties.ts";

/** Reads all the properties in one call, when the first is needed. It does not touch the file. */
export class GoogleProperties implements ScriptProperties {
  private cache: Map<string, string> | undefined;

  get(name: string): string | undefined {
    return this.values().get(name);
  }

  names(): string[] {
    return [...this.values().keys()];
  }

  set(name: string, value: string): void {
    if (this.get(name) === value) return;
    PropertiesService.getScriptProperties().setProperty(name, value);
    this.values().set(name, value);
  }

  remove(name: string): void {
    if (this.get(name) === undefined) return;
    PropertiesService.getScriptProperties().deleteProperty(name);
    this.values().delete(name);
  }

  private values(): Map<string, string> {
    this.cache ??= new Map(Object.entries(PropertiesService.getScriptProperties().getProperties()));
    return this.cache;
  }
}
