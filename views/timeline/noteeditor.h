// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

class QWidget;

/// The dialogs about notes. None of them blocks.
namespace nnscope {

void askForNewNote(Document& document, QWidget* parent, TimeRange span);
void askToEditNote(Document& document, QWidget* parent, const Note& note);
void deleteNote(Document& document, QWidget* parent, Note note);

} // namespace nnscope
