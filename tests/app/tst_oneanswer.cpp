// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/comparison.h"
#include "model/analysis/difference.h"
#include "model/base/error.h"
#include "model/document/items/structuretext.h"
#include "model/document/items/tablemodel.h"
#include "model/formats/inputs.h"
#include "model/report/dataexport.h"
#include "model/report/layertable.h"
#include "model/report/reporthtml.h"
#include "model/report/runreport.h"
#include "model/report/summaryjson.h"
#include "model/text/format.h"
#include "model/trace/tracewriter.h"
#include "tests/app/sourcetext.h"
#include "tests/support/factsheets.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/charts/chartcanvas.h"
#include "views/charts/layercharts.h"
#include "views/graph/graphlooks.h"
#include "views/inspector/description.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

#include <random>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// The parts add up to the whole, and every output has the same number for the same thing.
class TestOneAnswer : public QObject {
    Q_OBJECT

    /// With few different times, so that inferences tie, and with stalls, gaps, kernels and layers that repeat.
    static TracePtr generated(unsigned seed)
    {
        std::mt19937 random(seed);
        const auto upTo = [&](unsigned most) { return static_cast<Nanos>(random() % (most + 1)); };
        TraceWriter writer;
        const Index thread = writer.thread(1);
        Nanos now = 0;
        for (Nanos networks = 1 + upTo(1); networks > 0; --networks) {
            const NetworkId network = writer.addNetwork(std::nullopt);
            std::vector<WorkloadId> workloads;
            for (Nanos layers = 1 + upTo(6); layers > 0; --layers) {
                const LayerId layer = writer.addLayer(network, std::nullopt, u"n%1/l%2"_s.arg(network).arg(layers));
                writer.trace().layers[layer].details.kind = u"kind%1"_s.arg(upTo(2));
                writer.trace().layers[layer].details.kernels = {{u"kernel%1"_s.arg(upTo(1))}};
                workloads.insert(workloads.end(), upTo(4) == 0 ? WorkloadId(2) : WorkloadId(1),
                                 writer.addWorkload(layer, std::nullopt, u"backend%1"_s.arg(upTo(1))));
            }
            for (Nanos inferences = 1 + upTo(seed % 2 == 0 ? 6 : 900); inferences > 0; --inferences) {
                const InferenceId inference = writer.addInference(0);
                writer.assignInference(inference, network);
                writer.startInference(inference, now, thread);
                for (const WorkloadId workload : workloads) {
                    const Nanos start = now + 1000 * upTo(1);
                    now = start + 1000 * (1 + upTo(2)) * (upTo(20) == 0 ? 50 : 1);
                    writer.addExecution({start, now}, thread, workload, inference);
                }
                for (const LayerId layer : writer.trace().networks[network].layers)
                    writer.trace().layers[layer].details.kernels.front().durations.append(upTo(400));
                writer.finishInference(inference, now++);
            }
        }
        writer.settle();
        return writer.snapshot();
    }

    /// By the definition, in the plainest way.
    static void checkDefinition(const Statistics& statistics, NetworkId network)
    {
        const Trace& trace = *statistics.trace;
        std::vector<InferenceId> kept;
        for (const InferenceId id : trace.networks[network].inferences) {
            if (statistics.covers(trace.inferences[id]))
                kept.push_back(id);
        }
        std::ranges::stable_sort(kept, {}, [&](InferenceId id) { return trace.inferences[id].span().length(); });
        const std::ptrdiff_t dropped = (std::ssize(kept) + 1) / 4;
        kept = {kept.begin() + dropped, kept.end() - dropped};
        if (kept.empty())
            return;
        double whole = 0;
        std::map<LayerId, double> layers;
        for (const InferenceId id : kept) {
            whole += double(trace.inferences[id].span().length()) / double(kept.size());
            for (const ExecutionId execution : trace.executionsOf(id))
                layers[*trace.layerOf(trace.executions[execution])] +=
                    double(trace.costOf(trace.executions[execution])) / double(kept.size());
        }
        QCOMPARE_LT(std::abs(whole - double(statistics.networks[network].time.typical)), 1);
        for (const LayerId layer : trace.networks[network].layers)
            QCOMPARE_LT(std::abs(layers[layer] - double(statistics.layers[layer].time.typical)), 1);

        const InferenceDifference difference =
            differenceFromTypical(statistics, *statistics.networks[network].slowestInference);
        Nanos change = difference.outside;
        for (const InferenceDifference::Row& row : difference.rows)
            change += row.change();
        QCOMPARE(change, statistics.networks[network].time.max - statistics.networks[network].time.typical);
    }

    static void checkParts(const Statistics& statistics, NetworkId network, const QJsonValue& json)
    {
        qint64 layers = 0;
        for (const QJsonValue layer : json[u"layers"].toArray())
            layers += layer[u"typical_ns"].toInteger();
        if (!json[u"typical_outside_ns"].isNull())
            QCOMPARE(layers + json[u"typical_outside_ns"].toInteger(), json[u"typical_ns"].toInteger());
        // A kernel's own timer can give more than its layer's.
        Nanos excess = 0;
        for (const LayerId layer : statistics.trace->networks[network].layers)
            excess += std::max<Nanos>(0, statistics.layers[layer].kernelTime - statistics.layers[layer].time.typical);
        for (const GroupBy by : {GroupBy::Backend, GroupBy::Block, GroupBy::Kind, GroupBy::Kernel}) {
            qint64 groups = 0;
            for (const LayerRow& row : layerRows(statistics, by, network))
                groups += row.figures.time.typical;
            QCOMPARE(groups, layers + (by == GroupBy::Kernel ? excess : 0));
        }
    }

    static QString factOf(const FactSheet& sheet, QStringView key)
    {
        for (const FactSection& section : allSectionsOf(sheet)) {
            if (const auto fact = std::ranges::find(section.facts, key, &FactLine::key); fact != section.facts.end())
                return fact->value;
        }
        return {};
    }

    static void checkWhole(const StatisticsPtr& statistics, NetworkId network, const QString& shown,
                           const QString& text)
    {
        const QString key = statistics->isCold(network) ? u"Only inference"_s : u"Typical inference"_s;
        QVERIFY(text.simplified().contains(key + u' ' + shown));
        QVERIFY(factOf(describeSelection(*statistics, Selected::ofNetwork(network)).summary, key).startsWith(shown));
        QCOMPARE(structureText(*statistics, {StructureKey::Network, network}, StructureColumn::Time), shown);
    }

    static void checkLongestLayer(const StatisticsPtr& statistics, NetworkId network, const QString& text)
    {
        std::vector<LayerRow> rows = layerRows(*statistics, GroupBy::Layer, network);
        rankLayerRows(rows);
        rows.resize(1);
        const LayerId layer = rows.front().layers.front();
        const QString shown = formatDuration(statistics->layers[layer].time.typical);
        const QString share = formatPercent(statistics->layers[layer].share);

        QVERIFY(text.simplified().contains(share + u' ' + shown));
        TableModel model;
        model.setTable(layerTable(rows));
        QCOMPARE(model.index(0, model.table().columnOf("typical_ns")).data().toString(), shown);
        QVERIFY(tableHtml(model.table()).markup().contains(u'>' + shown + u'<'));
        QCOMPARE(structureText(*statistics, {StructureKey::Layer, layer}, StructureColumn::Time), shown);
        QCOMPARE(factOf(describeSelection(*statistics, Selected::ofLayer(*statistics->trace, layer)).summary,
                        u"Per inference"),
                 shown);

        GraphScene scene;
        scene.graph.nodes.push_back({.layer = layer, .members = {layer}});
        QCOMPARE(
            formatDuration(
                makeGraphLooks(scene, statistics, ColorMode::Time, Theme::light(), {}).nodes.front().time.value_or(-1)),
            shown);

        ChartCanvas surface({}, [](const ChartTarget&) { return false; });
        surface.showChart(layersChart(statistics, {.size = QSize(400, 0), .network = network}));
        surface.grab();
        QVERIFY(surface.targets().front().description.endsWith(shown + u" · "_s + share));
    }

    static void checkComparison(const StatisticsPtr& statistics)
    {
        const Side side{statistics->trace};
        if (digestOfRun(*statistics).empty())
            return;
        const ComparisonPtr comparison = compareSides(pairSides(side, side, {}));
        for (const NetworkComparison& network : comparison->networks) {
            Nanos whole = 0;
            for (const NetworkId partition : network.afterPartitions)
                whole += statistics->networks[partition].time.typical;
            QCOMPARE(network.after.typical, whole);
            for (const LayerChange& row : network.layers) {
                Nanos time = 0;
                for (const LayerId layer : row.layers.after)
                    time += statistics->layers[layer].time.typical;
                QCOMPARE(row.after.typical, time);
            }
        }
    }

    void checkCsv(const Statistics& statistics) const
    {
        const QString path = m_folder.filePath(u"layers.csv"_s);
        exportData(statistics, DataKind::Layers, path);
        const QStringList lines = QString::fromUtf8(readFile(path)).split(u"\r\n"_s, Qt::SkipEmptyParts);
        // From the end, since names hold commas.
        const qsizetype fromEnd = lines.first().split(u',').indexOf(u"typical_ns") - lines.first().count(u',') - 1;
        for (qsizetype line = 1; const LayerRow& row : layerRows(statistics, GroupBy::Layer))
            QCOMPARE(lines.value(line++).section(u',', fromEnd, fromEnd),
                     row.hasRun() ? QString::number(row.figures.time.typical) : QString());
    }

    void check(const TracePtr& trace) const
    {
        const StatisticsPtr statistics = computeStatistics(trace);
        const std::vector<Finding> findings = findingsOf(*statistics);
        const QString text = reportText(runReport(*statistics, findings, 1));
        const QJsonArray networks = summaryJson(*statistics, findings).value(u"networks").toArray();
        qsizetype listed = 0;
        for (const NetworkId id : trace->networks.ids()) {
            if (!trace->networks[id].isDescribed())
                continue;
            const QJsonValue json = networks[listed++];
            checkDefinition(*statistics, id);
            checkParts(*statistics, id, json);
            if (!json[u"typical_ns"].isNull())
                checkWhole(statistics, id, formatDuration(json[u"typical_ns"].toDouble()), text);
            if (statistics->networks[id].layerTime > 0)
                checkLongestLayer(statistics, id, text);
        }
        for (const Finding& finding : findings) {
            if (finding.kind == FindingKind::HotSpot && finding.evidence.contains(u"The kernel ")) {
                const TimePart kernel =
                    partsOf(*statistics, trace->networks[*finding.network].layers, GroupBy::Kernel).front();
                QVERIFY(kernel.isRest || statistics->isCold(*finding.network)
                        || finding.cost.perInference == kernel.time);
            }
        }
        checkCsv(*statistics);
        checkComparison(statistics);
    }

    QTemporaryDir m_folder;

private slots:
    void ofEveryInput()
    {
        int checked = 0;
        for (const QString& path : sourceFilesIn(u"tests/data"_s) + sourceFilesIn(u"resources/samples"_s)) {
            TracePtr trace;
            if (!refusalOf([&] { trace = readInputs({inSource(path)}); }).isEmpty())
                continue;
            check(trace);
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(path));
            ++checked;
        }
        QCOMPARE_GT(checked, 70);
    }

    void ofGeneratedRuns()
    {
        for (unsigned seed = 0; seed < 60; ++seed) {
            check(generated(seed));
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString::number(seed)));
        }
    }
};

NNSCOPE_SUITE(TestOneAnswer)
#include "tst_oneanswer.moc"
