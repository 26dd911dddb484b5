// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"

#include "model/formats/formats.h"
#include "model/formats/runparts.h"
#include "model/text/format.h"

#include <QDir>
#include <QFileInfo>
#include <QMap>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Null for an archive, or a file that cannot be used. Reading it will say why.
std::unique_ptr<InputFile> peekAt(const QString& path)
{
    try {
        auto file = QFileInfo(path).isFile() ? std::make_unique<InputFile>(path) : nullptr;
        return file && !file->isArchive() ? std::move(file) : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

} // namespace

TracePtr readInputs(const QStringList& paths, const std::stop_token& stop, const ProgressHandler& progress,
                    Purpose purpose)
{
    std::ranges::for_each(paths, noteInput);
    std::deque<InputFile> files(paths.begin(), paths.end());
    RunParts parts(stop, progress, purpose);
    // The leading one is the largest, so it comes when reading the others no longer takes memory. Cancelling it then
    // also leaves the others whole.
    std::vector<InputFile*> order;
    for (InputFile& file : files)
        order.push_back(&file);
    std::ranges::stable_sort(order, std::greater(),
                             [](const InputFile* file) { return std::min(file->rank(), Format::Graph); });
    for (InputFile* file : order)
        parts.read(*file);
    return parts.joined();
}

std::optional<Format::Rank> rankOfFile(const QString& path)
{
    const std::unique_ptr<InputFile> file = peekAt(path);
    return file ? std::optional(file->rank()) : std::nullopt;
}

QStringList asOneRun(const QStringList& paths)
{
    QMap<Format::Rank, QStringList> byRank;
    for (const QString& path : paths) {
        const std::optional<Format::Rank> rank = rankOfFile(path);
        if (!rank)
            return {};
        byRank[*rank] << path;
    }
    QStringList run;
    for (const QStringList& alike : std::as_const(byRank))
        run += alike;
    return !byRank.isEmpty() && byRank.first().size() == 1 ? run : QStringList();
}

bool canFollow(const QStringList& paths)
{
    const std::unique_ptr<InputFile> file = peekAt(paths.value(0));
    return file && !file->isPacked() && file->certainFormat() && file->certainFormat()->canFollow
        && std::ranges::all_of(paths.mid(1), [](const QString& path) { return rankOfFile(path) >= Format::Graph; });
}

QString inputTitle(const QString& first, const QStringList& paths)
{
    QStringList parts{printable(first)};
    for (const QString& path : paths.mid(1)) {
        const QFileInfo file(path);
        const auto format =
            std::ranges::find_if(formats(), [&](const Format& each) { return each.suffixes.contains(file.suffix()); });
        parts << (format != formats().end() ? format->name : printable(file.fileName()));
    }
    return parts.join(u" + ");
}

QString titleOfInputs(const QStringList& paths)
{
    const QString& first = paths.first();
    return inputTitle(first == u"-" ? u"Standard input"_s : QFileInfo(QDir::cleanPath(first)).fileName(), paths);
}

} // namespace nnscope
