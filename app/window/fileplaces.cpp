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

/// In the order in which they are stored.
auto fieldsOf(auto& selected)
{
    return std::tie(selected.network, selected.layer, selected.workload, selected.inference, selected.execution,
                    selected.other);
}

QJsonArray allPlaces()
{
    return QJsonDocument::fromJson(QSettings().value(PlacesKey).toString().toUtf8()).array();
}

/// What is absent is stored as this.
constexpr qint64 StoredAbsent = std::numeric_limits<Index>::max();

template <typename Position = Index>
Maybe<Position> indexFrom(const QJsonValue& value)
{
    const qint64 number = value.toInteger(-1);
    return number >= 0 && number < StoredAbsent ? Position(number) : Maybe<Position>();
}

qint64 indexToJson(auto maybe)
{
    return maybe ? qint64(*maybe) : StoredAbsent;
}

QJsonArray rowsToJson(const auto& rows)
{
    QJsonArray list;
    for (const RowKey& row : rows) {
        if (list.size() < MostOfAList)
            list.append(
                QJsonValue(QJsonArray{static_cast<int>(row.kind), indexToJson(row.subject), qint64(row.level)}));
    }
    return list;
}

std::vector<RowKey> rowsFromJson(const QJsonArray& list)
{
    std::vector<RowKey> rows;
    for (qsizetype position = 0; position < std::min(list.size(), MostOfAList); ++position) {
        const QJsonValue row = list[position];
        rows.push_back({static_cast<RowKind>(row[0].toInt(-1)), indexFrom(row[1]), indexFrom(row[2]).valueOr(0)});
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
    qsizetype position = 0;
    const auto read = [&]<typename Position>(Maybe<Position>& field) {
        field = indexFrom<Position>(json[u"selected"][position++]);
    };
    std::apply([&](auto&... fields) { (read(fields), ...); }, fieldsOf(place.selected));
    const QJsonArray layers = json[u"layers"].toArray();
    for (const QJsonValue stored : layers) {
        if (const Maybe<LayerId> layer = indexFrom<LayerId>(stored))
            place.layers.push_back(*layer);
    }
    place.rows.pinned = rowsFromJson(json[u"pinned"].toArray());
    for (const RowKey& row : rowsFromJson(json[u"hidden"].toArray()))
        place.rows.hidden.insert(row);
    return place;
}

void storePlace(const QString& key, const FilePlace& place)
{
    const QJsonArray selected =
        std::apply([](auto... fields) { return QJsonArray{indexToJson(fields)...}; }, fieldsOf(place.selected));
    QJsonArray layers;
    for (const LayerId layer : place.layers) {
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
    std::vector<LayerId> layers = place.layers;
    if (layers.size() > 1) {
        layers.push_back(*was.layer); // The last is the current one.
        std::erase_if(layers, [&](LayerId layer) { return layer >= trace.layers.size(); });
        return selection.selectLayers(trace, std::move(layers));
    }
    selection.select(was.execution.isIn(trace.executions)       ? Selected::ofExecution(trace, *was.execution)
                         : was.workload.isIn(trace.workloads)   ? Selected::ofWorkload(trace, *was.workload)
                         : was.layer.isIn(trace.layers)         ? Selected::ofLayer(trace, was.layer)
                         : was.inference.isIn(trace.inferences) ? Selected::ofInference(trace, was.inference)
                         : was.network.isIn(trace.networks)     ? Selected::ofNetwork(was.network)
                         : was.other.isIn(trace.others)         ? Selected{.other = was.other}
                                                                : Selected());
}

} // namespace nnscope
