// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/runfiles.h"

#include "model/readers/formats.h"
#include "model/readers/inputs.h"
#include "model/text/format.h"

#include <QCollator>
#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct RunFile {
    QString path;
    QString stem; ///< The path without the suffixes of a format and of packing.
    std::optional<Format::Rank> rank;
};

using RunGroup = QList<RunFile>;

QString stemOfRunFile(const QString& path)
{
    static const QRegularExpression suffixes = [] {
        QStringList known;
        for (const Format& format : formats())
            known += format.suffixes;
        return QRegularExpression(uR"(\.(%1)$)"_s.arg(known.join(u'|')), QRegularExpression::CaseInsensitiveOption);
    }();
    return withoutPackingSuffix(path).remove(suffixes);
}

QString notUsed(const QString& path, const QString& reason)
{
    return printable(reason.startsWith(path) ? u"Not used: "_s + reason : u"Not used: %1: %2"_s.arg(path, reason));
}

bool hasRecording(const RunGroup& group)
{
    return std::ranges::count(group, Format::Recording, &RunFile::rank) > 0;
}

bool onlyDescribesRun(const RunGroup& group)
{
    return std::ranges::all_of(group, [](const RunFile& file) { return file.rank >= Format::Graph; });
}

QList<RunGroup> groupByStem(const QStringList& paths)
{
    QList<RunGroup> groups;
    QHash<QString, qsizetype> latest;
    QSet<QString> given;
    for (const QString& path : paths)
        given << withoutPackingSuffix(path);
    for (const QString& path : paths) {
        // Its file's reader finds it.
        if (const QString name = withoutPackingSuffix(path); name.endsWith(CompanionSuffix)
            && given.contains(withoutPackingSuffix(name.chopped(CompanionSuffix.size()))))
            continue;
        const RunFile file{path, stemOfRunFile(path), rankOfFile(path)};
        const auto beginsAnother = [&](const RunGroup& group) {
            return std::ranges::count(group, path, &RunFile::path) > 0
                || (file.rank == Format::Recording && hasRecording(group));
        };
        if (!latest.contains(file.stem) || beginsAnother(groups[latest[file.stem]])) {
            latest[file.stem] = groups.size();
            groups.emplace_back();
        }
        groups[latest[file.stem]] << file;
    }
    return groups;
}

/// Joins `report-3.json` to `capture-3.bin`, and whatever lies beside the only capture to that.
QList<RunGroup> joinedByNumbers(QList<RunGroup> groups)
{
    const auto numbersOf = [](const RunGroup& group) {
        static const QRegularExpression words(uR"(\D+)"_s);
        const QFileInfo stem(group.first().stem);
        return QStringList{stem.path()} + stem.fileName().split(words, Qt::SkipEmptyParts);
    };
    QMultiHash<QStringList, qsizetype> recordings;
    for (qsizetype run = 0; run < groups.size(); ++run) {
        if (hasRecording(groups[run]))
            recordings.insert(numbersOf(groups[run]), run);
    }
    for (RunGroup& group : groups) {
        if (hasRecording(group) || onlyDescribesRun(group))
            continue;
        const QStringList numbers = numbersOf(group);
        const QList<qsizetype> partners =
            numbers.size() == 1 && recordings.size() == 1 && recordings.begin().key().first() == numbers.first()
            ? recordings.values()
            : recordings.values(numbers);
        if (partners.size() == 1)
            groups[partners.first()] += std::exchange(group, {});
    }
    groups.removeIf([](const RunGroup& group) { return group.isEmpty(); });
    return groups;
}

QStringList leadingFirst(RunGroup group)
{
    std::ranges::stable_sort(group, {}, [](const RunFile& file) { return file.rank.value_or(Format::Profile); });
    QStringList paths;
    for (const RunFile& file : group)
        paths << file.path;
    return paths;
}

/// A model or a graph that bears no run's name goes to all of them.
QList<QStringList> runsOfGroups(const QList<RunGroup>& groups, QStringList& unused)
{
    RunGroup shared;
    for (const RunGroup& group : groups)
        shared += onlyDescribesRun(group) ? group : RunGroup();
    QList<QStringList> runs;
    for (RunGroup group : groups) {
        if (onlyDescribesRun(group))
            continue;
        const RunGroup own = group;
        std::ranges::copy_if(shared, std::back_inserter(group), [&](const RunFile& file) {
            return std::ranges::count(own, file.rank, &RunFile::rank) == 0;
        });
        runs << leadingFirst(group);
    }
    for (const RunFile& file : runs.isEmpty() ? shared : RunGroup())
        unused << notUsed(file.path, u"it holds no times."_s);
    return runs;
}

QStringList entriesOf(const QString& folder)
{
    const QDir directory(folder);
    if (!directory.isReadable())
        throw Error(u"The folder %1 cannot be read."_s.arg(folder));
    QStringList names =
        inOrderOfNames(directory.entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot));
    for (QString& name : names)
        name = directory.filePath(name);
    return names;
}

/// Reading a pipe might never end, and reading a chart would keep the next one from replacing it.
bool isPlainFile(const QString& path, QStringList& unused)
{
    static const QStringList outputs{u"png"_s, u"svg"_s, u"pdf"_s, u"html"_s};
    const QFileInfo file(path);
    if (file.fileName().startsWith(u'.'))
        unused << notUsed(path, u"it is hidden."_s);
    else if (!file.isFile())
        unused << notUsed(path, u"it is not a plain file."_s);
    else if (outputs.contains(file.suffix().toLower()) && rankOfFile(path) != Format::Recording)
        unused << notUsed(path, u"it is a picture or a page."_s);
    else
        return true;
    return false;
}

} // namespace

QStringList inOrderOfNames(QStringList names)
{
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    std::ranges::stable_sort(names, collator);
    return names;
}

QList<QStringList> runsInFolder(const QString& folder, QStringList& unused)
{
    QStringList files;
    QList<RunGroup> subfolders;
    for (const QString& path : entriesOf(folder)) {
        if (const QFileInfo entry(path); !entry.isDir() || entry.fileName().startsWith(u'.')) {
            if (isPlainFile(path, unused))
                files << path;
            continue;
        }
        if (!QDir(path).isReadable()) {
            unused << notUsed(path, u"it cannot be read."_s);
            continue;
        }
        QStringList inside = entriesOf(path);
        inside.removeIf([&](const QString& file) { return !isPlainFile(file, unused); });
        RunGroup run;
        for (const RunGroup& group : groupByStem(inside))
            run += group;
        if (std::ranges::count(run, Format::Recording, &RunFile::rank) > 1)
            unused << notUsed(path, u"it is a folder of several runs."_s);
        else if (onlyDescribesRun(run))
            unused << notUsed(path, u"it is a folder without a run."_s);
        else
            subfolders << run;
    }
    return runsOfGroups(joinedByNumbers(groupByStem(files)) + subfolders, unused);
}

QList<QStringList> runsAmong(const QStringList& paths, QStringList& unused)
{
    QList<QStringList> runs;
    QStringList files;
    const auto takeFiles = [&] {
        runs += runsOfGroups(joinedByNumbers(groupByStem(std::exchange(files, {}))), unused);
    };
    for (const QString& path : paths) {
        if (!QFileInfo(path).isDir()) {
            files << path;
            continue;
        }
        takeFiles();
        runs += runsInFolder(path, unused);
    }
    takeFiles();
    return runs;
}

TracePtr readWhatJoins(QStringList& files, QStringList& unused, const std::stop_token& stop)
{
    QString refusal;
    const auto read = [&](const QStringList& paths) -> TracePtr {
        try {
            const TracePtr trace = readInputs(paths, stop);
            refusal = u"it belongs to no run that could be read."_s;
            return trace->run.onlyDescribes ? nullptr : trace;
        } catch (const UnknownFormatError&) {
            refusal = u"it is not a profile that nnscope reads."_s;
        } catch (const Error& error) {
            refusal = error.message();
        }
        return nullptr;
    };
    if (TracePtr trace = read(files))
        return trace;

    const QStringList offered = std::exchange(files, {});
    for (const QString& path : offered) {
        if (offered.size() > 1 && read(files + QStringList{path}))
            files << path;
        // A model is offered to every run, so it is not named for the sake of one stray file.
        else if (!files.isEmpty() || rankOfFile(path) < Format::Graph)
            unused << notUsed(path, refusal);
    }
    return files.isEmpty() ? nullptr : read(files);
}

QStringList problemsOfRun(const QStringList& files, const Trace& trace)
{
    QStringList sentences;
    for (const Problem& problem : trace.problems)
        sentences << printable(files.first()) + u": "_s + problem.message;
    return sentences;
}

QString lacksInference(const QStringList& files)
{
    return notUsed(files.first(), u"it has no complete inference, apart from warm-up."_s);
}

QString runTitle(const QStringList& files, bool withFolder)
{
    const QFileInfo first(files.value(0));
    return printable(withFolder ? first.absoluteDir().dirName() + u'/' + first.fileName() : first.fileName());
}

bool areInSeveralFolders(const QList<QStringList>& runs)
{
    return std::ranges::any_of(runs, [&](const QStringList& files) {
        return QFileInfo(files.value(0)).absolutePath() != QFileInfo(runs.first().value(0)).absolutePath();
    });
}

} // namespace nnscope
