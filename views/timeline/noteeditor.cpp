// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/noteeditor.h"

#include "model/base/error.h"
#include "model/text/format.h"
#include "views/timeline/spantext.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QRandomGenerator>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QMessageBox* warnOfNote(QWidget* parent, const QString& text, QMessageBox::StandardButtons buttons)
{
    auto* box = new QMessageBox(QMessageBox::Warning, u"Note"_s, text, buttons, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
    return box;
}

void applyNote(Document& document, QWidget* parent, const Note& note)
{
    try {
        document.editNote(note);
    } catch (const Error& error) {
        const std::vector<Note>& notes = document.trace().notes;
        const QString outcome = note.text.isEmpty() ? u"The note is not deleted."_s
            : std::ranges::count(notes, note.id, &Note::id) > 0
            ? u"The note is not saved. It stays in this tab and its exports until the tab is closed."_s
            : u"The note is not added."_s;
        QMessageBox* box = warnOfNote(parent, outcome + u"\n\n"_s + printable(error.message()),
                                      QMessageBox::Retry | QMessageBox::Close);
        QObject::connect(box->button(QMessageBox::Retry), &QPushButton::clicked, parent,
                         [&document, parent, note] { applyNote(document, parent, note); });
        QObject::connect(&document, &Document::replaced, box, &QDialog::reject);
    }
}

} // namespace

void askForNewNote(Document& document, QWidget* parent, TimeRange span)
{
    const Trace& trace = document.trace();
    if (!trace.has(Content::Timeline) && !trace.has(Content::Tracks)) {
        warnOfNote(parent, u"A note goes on the timeline, and this input has none."_s, QMessageBox::Close);
        return;
    }
    // Two windows may add to one file, so ids are not counted. These fit into any JSON reader's numbers.
    askToEditNote(document, parent, {QRandomGenerator::global()->bounded(qint64(1) << 52), {}, span});
}

void askToEditNote(Document& document, QWidget* parent, const Note& note)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(note.text.isEmpty() ? u"Add a Note"_s : u"Edit the Note"_s);
    auto* text = new QLineEdit;
    text->setMaxLength(Note::LongestText);
    text->setText(note.text);
    text->setMinimumWidth(420);
    auto* label = new QLabel(u"&Note %1:"_s.arg(describePlace(document.trace(), note.span)));
    label->setBuddy(text);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{label, text, buttons})
        layout->addWidget(part);

    const auto allowSaving = [text, buttons] {
        buttons->button(QDialogButtonBox::Save)->setEnabled(!text->text().trimmed().isEmpty());
    };
    allowSaving();
    QObject::connect(text, &QLineEdit::textChanged, dialog, allowSaving);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    // Its instants would mean something else in another run.
    QObject::connect(&document, &Document::replaced, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, parent, [&document, parent, note, text] {
        if (document.selection().measuredRange() == note.span)
            document.selection().measure(std::nullopt);
        applyNote(document, parent, {note.id, text->text().trimmed(), note.span});
    });
    dialog->open();
}

void deleteNote(Document& document, QWidget* parent, Note note)
{
    note.text.clear();
    applyNote(document, parent, note);
}

} // namespace nnscope
