// The page for players. Each change of the address asks for a list and redraws it.

import { choices, correctChoices } from "./address.js";
import { UNAUTHORIZED, isBadRequest } from "./api.js";
import { fetchCommonKeywords } from "./catalogue.js";
import { ignoreStrayClicks, noteRedraw } from "./clicks.js";
import { activeFilters, clearFilters, setUpFilters, showFilters } from "./filters.js";
import { library, removeLibrary } from "./library.js";
import { noteDetails, setUpLimits, showLimits } from "./limits.js";
import * as list from "./list.js";
import { fetchRanking, leaveOut } from "./ranking.js";
import { keepingPlace, revealList, scrollForSimilar } from "./scrolling.js";
import { setUpSharing } from "./share.js";
import { showShelves } from "./shelves.js";
import { setUpTaste, showTaste, showWords } from "./taste.js";
import { askForToken, setUpTokenDialog } from "./token.js";

// Refreshes are numbered, so that the late answer to an earlier one is ignored.
let latestRefresh = 0;

async function refresh(...warnings) {
  const thisRefresh = ++latestRefresh;
  list.showBusy();
  showWords();
  keepingPlace(showChoices);
  const [outcome] = await Promise.all([
    fetchRanking(choices(), library()),
    // The list is worth showing even without these.
    fetchCommonKeywords().catch(() => {}),
  ]);
  if (thisRefresh !== latestRefresh) return;

  dropFaults(outcome.faults);
  noteDetails(outcome.ranking?.games ?? []);
  warnings.push(...new Set(outcome.faults.map((fault) => fault.message)));
  keepingPlace(() => {
    showChoices();
    list.showHeading();
    list.showNotes(warnings, outcome.ranking);
    showOutcome(outcome);
  });
  scrollForSimilar();
  noteRedraw();
}

function showChoices() {
  showTaste();
  showFilters();
  showLimits();
  showShelves();
}

function dropFaults(faults) {
  if (faults.length) correctChoices((next) => leaveOut(next, faults));
  if (faults.some((fault) => fault.name === "library")) removeLibrary();
}

function showOutcome({ ranking, error }) {
  if (ranking?.games.length) {
    list.showGames(ranking);
  } else if (error?.status === UNAUTHORIZED) {
    list.showNotice(error.message, "Enter token", askForToken);
  } else if (error && isBadRequest(error)) {
    list.showNotice(error.message, "Start over", startOver);
  } else if (error) {
    list.showNotice(error.message, "Try again", () => refresh());
  } else if (activeFilters().length) {
    list.showNotice("No game passes every filter.", "Clear filters", clearFilters);
  } else {
    list.showNotice("There are no more games to suggest.", "Start over", startOver);
  }
}

function startOver() {
  removeLibrary();
  history.pushState(null, "", "#");
  refresh();
}

ignoreStrayClicks();
setUpTokenDialog(refresh);
setUpTaste(refresh);
setUpFilters();
setUpLimits();
setUpSharing();
list.setUpList();
addEventListener("hashchange", () => refresh());
await refresh();
// Whoever follows a shared link has come for its list.
if (choices().size && !scrollY) revealList();
