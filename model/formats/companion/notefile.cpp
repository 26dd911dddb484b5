// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/companion/notefile.h"

#include "model/base/error.h"
#include "model/files/outputfile.h"
#include "model/formats/companion/companionfile.h"
#include "model/formats/companion/companionreader.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>

#include <cerrno>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QJsonObject tieTo(const QString& input)
{
    QFile file(input);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(u"Cannot read %1: %2."_s.arg(input, file.errorString()));
    const qint64 size = file.size();
    const QByteArray beginning = file.read(std::min(size, companion::TiedBytes));
    return {{u"type"_s, u"recording"_s},
            {u"bytes"_s, beginning.size()},
            {u"sha256"_s, companion::digestOf(beginning)},
            {u"size"_s, size},
            {u"ends_sha256"_s, companion::digestOfEnds(input, size)}};
}

void appendWhole(const QString& path, QByteArray lines)
{
    const bool existed = QFile::exists(path);
    QFile file(path);
    if (!file.open(QIODevice::ReadWrite | QIODevice::Append | QIODevice::Unbuffered))
        throw Error(u"Cannot write %1: %2."_s.arg(path, file.errorString()));
    const qint64 before = file.size();
    // A line that a kill has cut must not take the note with it.
    if (char last = '\n'; before > 0 && pread(file.handle(), &last, 1, before - 1) == 1 && last != '\n')
        lines.prepend('\n');

    const qsizetype written = writeAll(file, lines);
    if (written == lines.size() && (fsync(file.handle()) == 0 || errno == EINVAL))
        return;
    const QString cause = written < lines.size() ? file.errorString() : qt_error_string(errno);
    if (!existed)
        file.remove();
    else if (file.size() == before + written) // Or else a recorder has added to it meanwhile.
        file.resize(before);
    throw Error(u"Cannot write %1: %2."_s.arg(path, cause));
}

} // namespace

void storeNote(const TraceOrigin& origin, const Note& note)
{
    using enum CompanionReader::Standing;
    if (origin.path.isEmpty())
        throw Error(u"Notes are kept beside a file, and this input is none."_s);
    if (!companion::isUnchanged(origin))
        throw Error(u"%1 has changed on disk, and no longer holds this run."_s.arg(origin.path));
    const QString path = companion::pathFor(origin.path);
    if (const QFileInfo file(path); file.exists() && !file.isFile())
        throw Error(u"Cannot write %1: it is not a file."_s.arg(path));

    CompanionReader present(origin.path);
    present.readOn();
    const CompanionReader::Standing standing = present.standing();
    if (standing == Unusable)
        throw Error(u"%1 is left alone, because %2."_s.arg(path, present.whyIgnored()));

    const Nanos beginning = origin.beginning.value_or(0);
    QByteArray lines;
    if (standing == Empty || standing == Stale)
        lines += companion::lineOf(companion::header());
    if (standing != Tied)
        lines += companion::lineOf(tieTo(origin.path));
    lines += companion::lineOf({{u"type"_s, u"note"_s},
                                {u"id"_s, qint64(note.id)},
                                {u"start"_s, qint64(note.span.begin - beginning)},
                                {u"end"_s, qint64(note.span.end - beginning)},
                                {u"text"_s, note.text}});
    if (standing == Stale)
        companion::setAside(path);
    appendWhole(path, lines);
}

void copyLaterNotes(const QString& companion, qint64 size, OutputFile& to)
{
    QFile from(companion);
    if (!from.open(QIODevice::ReadOnly) || !from.seek(size))
        throw Error(u"Cannot read %1: %2."_s.arg(companion, from.errorString()));
    for (QByteArray line; !(line = from.readLine()).isEmpty();) {
        // The first note has ended any line that was cut. It may also have come with the file's first line and its tie.
        const QJsonObject object = QJsonDocument::fromJson(line).object();
        if (line == "\n" || object[u"type"] == u"note"_s || object.contains(u"format")
            || object.contains(u"ends_sha256"))
            to.write(line);
    }
}

} // namespace nnscope
