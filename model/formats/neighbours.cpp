// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/neighbours.h"

#include "model/base/error.h"
#include "model/formats/formats.h"
#include "model/formats/inputs.h"
#include "model/text/decoding.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The path is that of the device, so the file may also lie beside the log.
QStringList modelsNamedIn(const QFileInfo& log, const QString& suffix)
{
    constexpr qint64 Heading = 64 << 10;
    QFile file(log.filePath());
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.read(Heading) : QByteArray();
    const QString text = QString::fromUtf8(TextDecoder(bytes)(bytes));
    const QRegularExpression path(uR"((?<![^\s\["'=])([^\s\["'=]{1,1000}\.%1)\b)"_s.arg(suffix));
    const QString named = path.match(text).captured(1);
    if (named.isEmpty())
        return {};
    return {log.dir().filePath(QFileInfo(named).fileName()), QDir::cleanPath(log.dir().filePath(named))};
}

/// The one whose name begins the run's, the longest first; or else the only one, unless another run bears its name.
QStringList modelsBeside(const QFileInfo& run, const QString& suffix)
{
    const QFileInfoList models = run.dir().entryInfoList({u"*."_s + suffix}, QDir::Files);
    const auto hasOwnRun = [&](const QFileInfo& model) {
        return std::ranges::any_of(run.dir().entryInfoList(QDir::Files), [&](const QFileInfo& file) {
            return file.suffix() == run.suffix() && file.fileName().startsWith(model.completeBaseName());
        });
    };
    QStringList fitting;
    for (const QFileInfo& model : models) {
        if (run.fileName().startsWith(model.completeBaseName()) || (models.size() == 1 && !hasOwnRun(model)))
            fitting << model.filePath();
    }
    std::ranges::stable_sort(fitting, std::greater(), &QString::size);
    return fitting;
}

std::vector<Neighbour> candidatesOf(const Format& format, const QStringList& paths)
{
    const QFileInfo first(paths.first());
    std::vector<Neighbour> candidates;
    for (const QString& suffix : format.suffixes) {
        if (format.rank != Format::ModelFile) {
            // A model's names are called after the model, and not after one of its runs.
            for (const QString& path : format.rank == Format::Names ? paths : paths.first(1)) {
                const QFileInfo file(path);
                candidates.push_back({file.dir().filePath(file.completeBaseName() + u'.' + suffix), format.adds});
            }
            continue;
        }
        for (const QString& path : paths) {
            for (const QString& model : modelsNamedIn(QFileInfo(path), suffix))
                candidates.push_back({model, format.adds, true});
        }
        for (const QString& model : modelsBeside(first, suffix))
            candidates.push_back({model, format.adds});
    }
    return candidates;
}

} // namespace

bool mayHoldProfile(const QString& path)
{
    constexpr qint64 QuicklyRead = 1 << 20;
    try {
        return QFileInfo(path).size() > QuicklyRead || readInputs({path}, {}, {}, Purpose::FiguresOnly);
    } catch (const Error&) {
        return false;
    }
}

std::optional<Neighbour> neighbourOf(const QStringList& paths, const QString& modelSuffix)
{
    std::vector<std::optional<Format::Rank>> present;
    for (const QString& path : paths)
        present.push_back(rankOfFile(path));
    for (const Format::Rank rank :
         {Format::Recording, Format::Profile, Format::ModelFile, Format::Graph, Format::Names}) {
        // Any two of the others say nearly all that a graph does.
        if (std::ranges::count(present, rank) > 0 || (rank == Format::Graph && paths.size() > 1))
            continue;
        for (const Format& format : formats()) {
            if (format.rank != rank || format.adds.isEmpty()
                || (rank == Format::ModelFile && !format.suffixes.contains(modelSuffix)))
                continue;
            for (const Neighbour& candidate : candidatesOf(format, paths)) {
                if (rankOfFile(candidate.path) == rank && !asOneRun(paths + QStringList{candidate.path}).isEmpty()
                    && (rank != Format::Profile || mayHoldProfile(candidate.path)))
                    return candidate;
            }
        }
    }
    return std::nullopt;
}

} // namespace nnscope
