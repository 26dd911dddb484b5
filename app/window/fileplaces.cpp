// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/fileplaces.h"

#include "model/files/usersettings.h"
#include "model/trace/limits.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// A list of JSON objects, the newest first.
constexpr auto PlacesKey = "files/places";
constexpr qsizetype MostOfAList = 200;

constexpr std::array SelectedFields{&Selected::network,   &Selected::layer,     &Selected::workload,
                                    &Selected::inference, &Selected::execution, &Selected::other};

QJsonArray allPlaces()
{
    return QJsonDocument::fromJson(QSettings().value(PlacesKey).toString().toUtf8()).array();
}

Index indexFrom(const QJsonValue& value)
{
    const qint64 number = value.toInteger(-1);
    return std::in_range<Index>(number) ? static_cast<Index>(number) : NoIndex;
}

QJsonArray rowsToJson(const auto& rows)
{
    QJsonArray list;
    for (const RowKey& row : rows) {
        if (list.size() < MostOfAList)
            list.append(QJsonValue(QJsonArray{static_cast<int>(row.kind), qint64(row.subject), qint64(row.level)}));
    }
    return list;
}

std::vector<RowKey> rowsFromJson(const QJsonArray& list)
{
    std::vector<RowKey> rows;
    for (qsizetype position = 0; position < std::min(list.size(), MostOfAList); ++position) {
        const QJsonValue row = list[position];
        rows.push_back({static_cast<RowKind>(row[0].toInt(-1)), indexFrom(row[1]), indexFrom(row[2])});
    }
    return rows;
}

} // namespace

QString placeKeyOf(const Trace& trace)
{
    const TraceOrigin& origin = trace.origin;
    if (origin.path.isEmpty())
        return {};
    const QStringList parts{origin.path, origin.digest, QString::number(origin.size),
                            QString::number(trace.extent.length()), QString::number(trace.executions.size())};
    return QString::fromLatin1(
        QCryptographicHash::hash(parts.join(u'\n').toUtf8(), QCryptographicHash::Sha256).toHex().first(32));
}

FilePlace storedPlace(const QString& key)
{
    const QJsonArray places = allPlaces();
    const auto found =
        std::find_if(places.begin(), places.end(), [&](const QJsonValue& each) { return each[u"file"] == key; });
    if (found == places.end())
        return {};
    const QJsonValue json = *found;

    FilePlace place;
    const TimeRange range{json[u"range"][0].toInteger(-1), json[u"range"][1].toInteger(-1)};
    if (range.begin >= 0 && range.end > range.begin && limits::isInstant(range.end))
        place.range = range;
    for (std::size_t field = 0; field < SelectedFields.size(); ++field)
        place.selected.*SelectedFields[field] = indexFrom(json[u"selected"][qsizetype(field)]);
    const QJsonArray layers = json[u"layers"].toArray();
    for (const QJsonValue layer : layers)
        place.layers.push_back(indexFrom(layer));
    place.rows.pinned = rowsFromJson(json[u"pinned"].toArray());
    for (const RowKey& row : rowsFromJson(json[u"hidden"].toArray()))
        place.rows.hidden.insert(row);
    return place;
}

void storePlace(const QString& key, const FilePlace& place)
{
    QJsonArray selected;
    for (const auto field : SelectedFields)
        selected << qint64(place.selected.*field);
    QJsonArray layers;
    for (const Index layer : place.layers) {
        if (layers.size() < MostOfAList)
            layers << qint64(layer);
    }
    QJsonObject json{{u"file"_s, key},
                     {u"selected"_s, selected},
                     {u"layers"_s, layers},
                     {u"pinned"_s, rowsToJson(place.rows.pinned)},
                     {u"hidden"_s, rowsToJson(place.rows.hidden)}};
    if (place.range)
        json[u"range"] = QJsonArray{qint64(place.range->begin), qint64(place.range->end)};

    QJsonArray places;
    if (place != FilePlace())
        places << json;
    const QJsonArray before = allPlaces();
    for (const QJsonValue other : before) {
        if (other[u"file"] != key && places.size() < MostStoredPlaces)
            places << other;
    }
    storeSetting(PlacesKey, QString::fromUtf8(QJsonDocument(places).toJson(QJsonDocument::Compact)));
}

void selectAgain(Selection& selection, const Trace& trace, const FilePlace& place)
{
    const Selected& was = place.selected;
    std::vector<Index> layers = place.layers;
    if (layers.size() > 1) {
        layers.push_back(was.layer); // The last is the current one.
        std::erase_if(layers, [&](Index layer) { return layer >= trace.layers.size(); });
        return selection.selectLayers(trace, std::move(layers));
    }
    selection.select(was.execution < trace.executions.size()       ? Selected::ofExecution(trace, was.execution)
                         : was.workload < trace.workloads.size()   ? Selected::ofWorkload(trace, was.workload)
                         : was.layer < trace.layers.size()         ? Selected::ofLayer(trace, was.layer)
                         : was.inference < trace.inferences.size() ? Selected::ofInference(trace, was.inference)
                         : was.network < trace.networks.size()     ? Selected::ofNetwork(was.network)
                         : was.other < trace.others.size()         ? Selected{.other = was.other}
                                                                   : Selected());
}

} // namespace nnscope
