// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/runfiles.h"

#include "model/formats/formats.h"
#include "model/formats/inputs.h"
#include "model/text/format.h"

#include <QCollator>
#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

#include <array>
#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct RunFile {
    QString path;
    QString stem;
    std::optional<Format::Rank> rank;
};

using RunGroup = QList<RunFile>;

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
            const auto unpackedPath = [](const RunFile& each) { return withoutPackingSuffix(each.path); };
            return std::ranges::count(group, unpackedPath(file), unpackedPath) > 0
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

QList<QStringList> leadingFirst(const QList<RunGroup>& groups)
{
    QList<QStringList> runs;
    for (RunGroup group : groups) {
        std::ranges::stable_sort(group, {}, [](const RunFile& file) { return file.rank.value_or(Format::Profile); });
        std::ranges::transform(group, std::back_inserter(runs.emplace_back()), &RunFile::path);
    }
    return runs;
}

/// A model or a graph that bears no run's name goes to all of them.
QList<RunGroup> withDescriptions(const QList<RunGroup>& groups, QStringList& unused)
{
    RunGroup shared;
    for (const RunGroup& group : groups)
        shared += onlyDescribesRun(group) ? group : RunGroup();
    QList<RunGroup> runs;
    for (const RunGroup& own : groups) {
        if (onlyDescribesRun(own))
            continue;
        std::ranges::copy_if(shared, std::back_inserter(runs.emplace_back(own)), [&](const RunFile& file) {
            return std::ranges::count(own, file.rank, &RunFile::rank) == 0;
        });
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
    else if (file.exists() && !file.isFile())
        unused << notUsed(path, u"it is not a plain file."_s);
    else if (outputs.contains(file.suffix().toLower()) && rankOfFile(path) != Format::Recording)
        unused << notUsed(path, u"it is a picture or a page."_s);
    else
        return true;
    return false;
}

QString sameRunAs(const QString& path, const QString& other)
{
    return notUsed(path, u"it is the same run as %1."_s.arg(other));
}

/// Empty if the file cannot be read.
QByteArray digestOfContent(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    QCryptographicHash hash(QCryptographicHash::Sha1);
    try {
        Unpacker unpacker(file, path);
        std::array<char, 1 << 14> piece{};
        for (unpacker.next(); const std::size_t size = unpacker.read(piece);)
            hash.addData({piece.data(), static_cast<qsizetype>(size)});
    } catch (const Error&) {
        return {};
    }
    return hash.result();
}

void dropPackedTwins(QStringList& files, QStringList& unused)
{
    QHash<QString, QString> byUnpackedName;
    files.removeIf([&](const QString& path) {
        QString& twin = byUnpackedName[withoutPackingSuffix(path)];
        if (twin.isEmpty())
            twin = path;
        const QByteArray digest = twin == path ? QByteArray() : digestOfContent(path);
        if (digest.isEmpty() || digest != digestOfContent(twin))
            return false;
        noteInput(path);
        unused << sameRunAs(path, twin);
        return true;
    });
}

/// The files of one run differ in kind, and so in their suffixes.
bool mayBeOneRun(const RunGroup& files)
{
    QStringList suffixes;
    for (const RunFile& file : files) {
        if (file.rank < Format::Graph)
            suffixes << QFileInfo(withoutPackingSuffix(file.path)).suffix();
    }
    return suffixes.removeDuplicates() == 0 && std::ranges::count(files, Format::Recording, &RunFile::rank) < 2;
}

QString causeOfFailedRun(const QString& folder)
{
    constexpr qint64 Longest = 2000;
    QFile file(QDir(folder).filePath(CauseFile));
    const QString cause =
        file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.read(Longest)).simplified() : QString();
    return cause.isEmpty() ? u"Its cause was not kept."_s : cause;
}

/// `walked` has the real paths of the folders so far, since links may lead in circles.
QList<RunGroup> runsBelow(const QString& folder, QSet<QString>& walked, QStringList& unused)
{
    const bool isTop = walked.isEmpty();
    walked << QFileInfo(folder).canonicalFilePath();
    QStringList files;
    QStringList folders;
    for (const QString& path : entriesOf(folder)) {
        if (const QFileInfo entry(path); entry.isDir() && path.endsWith(FailedRunSuffix))
            unused << notUsed(path, causeOfFailedRun(path));
        else if (entry.isDir() && !entry.fileName().startsWith(u'.'))
            folders << path;
        else if (isPlainFile(path, unused))
            files << path;
    }
    dropPackedTwins(files, unused);
    QList<RunGroup> groups = groupByStem(files);
    const RunGroup all = std::accumulate(groups.begin(), groups.end(), RunGroup());
    groups = !isTop && mayBeOneRun(all) ? QList<RunGroup>{all} : joinedByNumbers(groups);

    std::ranges::stable_sort(folders, {}, [](const QString& path) { return QFileInfo(path).isSymLink(); });
    QHash<QString, QList<RunGroup>> below;
    for (const QString& path : folders) {
        if (!QDir(path).isReadable())
            unused << notUsed(path, u"it cannot be read."_s);
        else if (walked.contains(QFileInfo(path).canonicalFilePath()))
            unused << notUsed(path, u"it leads to a folder that has been read."_s);
        else if ((below[path] = runsBelow(path, walked, unused)).isEmpty())
            unused << notUsed(path, u"it is a folder without a run."_s);
    }
    for (const QString& path : inOrderOfNames(folders))
        groups += below.value(path);
    return withDescriptions(groups, unused);
}

void dropLinksToRuns(QList<QStringList>& runs, QStringList& unused)
{
    QHash<QString, QString> byTarget;
    for (const bool isLink : {false, true}) {
        runs.removeIf([&](const QStringList& files) {
            const QFileInfo file(files.first());
            if (file.isSymLink() != isLink || !file.exists())
                return false;
            QString& first = byTarget[file.canonicalFilePath()];
            if (first.isEmpty())
                first = files.first();
            else
                unused << sameRunAs(files.first(), first);
            return first != files.first();
        });
    }
}

} // namespace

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

QStringList inOrderOfNames(QStringList names)
{
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    std::ranges::stable_sort(names, collator);
    return names;
}

QList<QStringList> runsInFolder(const QString& folder, QStringList& unused)
{
    QSet<QString> walked;
    QList<QStringList> runs = leadingFirst(runsBelow(folder, walked, unused));
    dropLinksToRuns(runs, unused);
    return runs;
}

QStringList failedRunsIn(const QString& folder)
{
    QMap<QString, int> counts;
    for (const QFileInfo& run : QDir(folder).entryInfoList({u'*' + FailedRunSuffix}, QDir::Dirs))
        ++counts[causeOfFailedRun(run.filePath())];
    QStringList sentences;
    for (const auto& [cause, count] : counts.asKeyValueRange())
        sentences << u"%1 failed: %2"_s.arg(countOf(count, "run"), printable(cause));
    return sentences;
}

QList<QStringList> runsAmong(const QStringList& paths, QStringList& unused)
{
    QList<QStringList> runs;
    QStringList files;
    const auto takeFiles = [&] {
        runs += leadingFirst(withDescriptions(joinedByNumbers(groupByStem(std::exchange(files, {}))), unused));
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

TracePtr readWhatJoins(QStringList& files, std::vector<RefusedFile>& refused, const std::stop_token& stop)
{
    QString refusal;
    bool isUnknown = false;
    const auto read = [&](const QStringList& paths) -> TracePtr {
        isUnknown = false;
        try {
            const TracePtr trace = readInputs(paths, stop);
            refusal = u"it belongs to no run that could be read."_s;
            return trace->onlyDescribes() ? nullptr : trace;
        } catch (const UnknownFormatError&) {
            refusal = u"it is not a profile that nnscope reads."_s;
            isUnknown = true;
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
            refused.push_back({path, notUsed(path, refusal), isUnknown || QFileInfo(path).size() == 0});
    }
    return files.isEmpty() ? nullptr : read(files);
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
