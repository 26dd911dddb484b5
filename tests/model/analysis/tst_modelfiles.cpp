// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/modelfigures.h"
#include "model/formats/models/modelreader.h"
#include "model/formats/models/tflite.h"
#include "tests/model/analysis/modelhelpers.h"
#include "tests/support/suite.h"
#include "tests/support/tflitewriter.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>
#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestModelFiles : public QObject {
    Q_OBJECT

    static QJsonObject expectedFor(const QString& name)
    {
        return QJsonDocument::fromJson(readFile(dataPath(u"expected/models/%1.json"_s.arg(QFileInfo(name).fileName()))))
            .object();
    }

private slots:
    void aModelGivesTheFiguresOfAPlainReader_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"small-int8.tflite", "models/loop.tflite", "models/partitions.tflite"})
            QTest::newRow(name) << QString::fromLatin1(name);
    }

    void aModelGivesTheFiguresOfAPlainReader()
    {
        QFETCH(QString, name);
        const TracePtr trace = readInputs({dataPath(name)});
        const QJsonArray graphs = expectedFor(name)[u"subgraphs"].toArray();
        QCOMPARE(std::ssize(trace->networks), graphs.size());
        QVERIFY(trace->whyNo(Content::LayerTimes).contains(u"nnscope profile"));
        for (const Network& network : trace->networks) {
            const QJsonValue expected = graphs[*network.subgraph];
            const ModelGraph& graph = *network.modelGraph();
            QCOMPARE(graph.multiplyAccumulates(), expected[u"macs"].toDouble());
            QCOMPARE(activationMemoryOf(graph).peak(), expected[u"peak_live_bytes"].toInteger());
            for (const TensorId id : graph.tensors.ids()) {
                const QJsonValue tensor = expected[u"tensors"][id];
                QCOMPARE(graph.tensors[id].dataType, tensor[u"type"].toString());
                QCOMPARE(graph.tensors[id].bytes(), tensor[u"bytes"].toInteger());
                QCOMPARE(graph.tensors[id].storedBytes, tensor[u"stored"].toInteger());
                QCOMPARE(graph.tensors[id].quantisation.scales, tensor[u"scales"].toInteger());
            }
            qsizetype operators = 0;
            for (const LayerId id : network.layers) {
                const Layer& layer = trace->layers[id];
                if (layer.role != LayerRole::Operator)
                    continue;
                const QJsonValue source = expected[u"operators"][operators++];
                QCOMPARE(layer.details.kind, source[u"kind"].toString());
                QCOMPARE(layer.details.multiplyAccumulates.value_or(-1), source[u"macs"].toDouble(-1));
                QCOMPARE(graph.operators[*layer.place.host].activation, source[u"activation"].toString());
                QJsonArray after;
                for (const LayerId input : layer.inputs) {
                    if (const Maybe<OperatorId> host = trace->layers[input].place.host)
                        after << qint64(*host);
                }
                QCOMPARE(after, source[u"after"].toArray());
            }
            QCOMPARE(operators, expected[u"operators"].toArray().size());
        }
    }

    void unpackedWeightsAreHiddenAndAreNoActivations()
    {
        TfliteWriter model;
        const int input = model.tensor({1, 4, 4, 2});
        const int weights =
            model.apply(TfliteWriter::Dequantize, {model.constant({8, 3, 3, 2}, TfliteWriter::Float16)}, {8, 3, 3, 2});
        model.apply(TfliteWriter::Conv2D, {input, weights, -1}, {1, 4, 4, 8});
        const TracePtr trace = readContents({model.bytes()});
        QCOMPARE(edgesOf(*trace), (QStringList{u"CONV_2D 1 > copy"_s, u"copy > CONV_2D 1"_s}));
        const LayerDetails& details = trace->layers[1].details;
        QCOMPARE(details.weightBytes.value_or(0), 8 * 3 * 3 * 2 * 2);
        QCOMPARE(details.bytesMoved().value_or(0), (32 + 144 + 128) * 4);
        QCOMPARE(activationMemoryOf(*trace->networks[0].modelGraph()).peak(), (32 + 128) * 4);
    }

    void aModelIsReadWholeAlthoughItsPagesAreLetGo()
    {
        constexpr int Channels = 512;
        constexpr int Layers = 4;
        TfliteWriter model;
        int tensor = model.tensor({1, 2, 2, Channels});
        for (int layer = 0; layer < Layers; ++layer)
            tensor = model.convolve(tensor, Channels);
        const QByteArray bytes = model.bytes();
        std::int64_t skipped = 0;
        tflite::parseModel(bytes, [&](std::int64_t weights) { skipped += weights; });

        const TracePtr trace = readContents({bytes});
        std::int64_t weights = 0;
        for (const Layer& layer : trace->layers)
            weights += layer.details.weightBytes.value_or(0);
        QVERIFY(weights >= std::int64_t(Layers) * Channels * Channels * 9 * 4 && weights < bytes.size());
        QVERIFY(skipped >= weights);
    }

    void everyCutOfAModelIsRefused()
    {
        const QByteArray whole = readFile(dataPath("small-int8.tflite"));
        // The last bytes are padding.
        for (qsizetype size = 8; size < whole.size() - 8; size += 13) {
            const QByteArray cut = whole.first(size);
            QVERIFY2(refusalOf([&] { tflite::parseModel(cut); }).contains(u"cut short"), QByteArray::number(size));
        }
    }

    void damageGivesAModelOrAnError()
    {
        const QByteArray whole = readFile(dataPath("small-int8.tflite"));
        int refused = 0;
        for (qsizetype at = 0; at < whole.size(); at += 17) {
            QByteArray damaged = whole;
            damaged[at] = '\xf7';
            refused += refusalOf([&] { traceOfModel(std::make_shared<Model>(tflite::parseModel(damaged))); }).isEmpty()
                ? 0
                : 1;
        }
        QVERIFY(refused > 50);
    }

    void impossibleModelsNameTheirFault()
    {
        const auto refusalWith = [](const auto& edit) {
            TfliteWriter model;
            model.convolve(model.tensor({1, 4, 4, 2}), 2);
            edit(model);
            return refusalOf([&] { readContents({model.bytes()}); });
        };
        QVERIFY(refusalWith([](TfliteWriter& model) {
                    model.operators[0].inputs[1] = 7;
                }).contains(u"input0 is damaged: it refers to tensor 7"));
        QVERIFY(refusalWith([](TfliteWriter& model) {
                    model.tensors[0].shape.assign(4, 1 << 30);
                }).contains(u"impossible size"));
        QVERIFY(
            refusalWith([](TfliteWriter& model) { model.tensors[0].shape.assign(17, 1); }).contains(u"16 dimensions"));
        QCOMPARE(refusalWith([](TfliteWriter& model) { model.operators[0].inputs[0] = 2; }), QString());
    }

    void aGraphGivesTheFiguresOfAPlainReader_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"small-int8.23.08.dot", "odd-names-dot.23.08.dot", "residual-dot.20.08.dot"})
            QTest::newRow(name) << u"models/"_s + QLatin1StringView(name);
    }

    void aGraphGivesTheFiguresOfAPlainReader()
    {
        QFETCH(QString, name);
        const QJsonObject expected = expectedFor(name);
        const QByteArray text = readFile(dataPath(name));
        const QByteArray fromWindows = QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(
            QString::fromUtf8(text).replace(u"\n"_s, u"\r\n"_s));
        for (const QByteArray& form :
             {text, fromWindows, QByteArray(text).replace('\n', '\r'), QByteArray("```dot\n" + text + "```\n")}) {
            const TracePtr trace = readContents({form});
            QJsonArray layers;
            for (const Layer& layer : trace->layers) {
                layers << QJsonObject{{u"guid"_s, QString::number(layer.guid.value_or(0))},
                                      {u"kind"_s, layer.details.kind},
                                      {u"name"_s, layer.name.isEmpty() ? QJsonValue() : layer.name},
                                      {u"backend"_s, layer.backend}};
            }
            QCOMPARE(layers, expected[u"layers"].toArray());
            QCOMPARE(trace->networks[0].connections, expected[u"edges"].toArray().size());
        }
    }

    void aBrokenGraphIsRefused()
    {
        const QByteArray text = readFile(dataPath("models/small-int8.23.08.dot"));
        const auto refusalFor = [](const QByteArray& form) { return refusalOf([&] { readContents({form}); }); };
        QVERIFY(refusalFor(text.first(1000)).contains(u"cut short"));
        QVERIFY(refusalFor(text.first(text.lastIndexOf('}'))).contains(u"no closing brace"));
        QVERIFY(refusalFor(QByteArray(text).replace("11 -> 13", "11 -> 99")).contains(u"line 45 connects a layer"));
        QVERIFY(refusalFor("digraph G { a -> b }").contains(u"not the one that Arm NN writes"));
    }
};

NNSCOPE_SUITE(TestModelFiles)
#include "tst_modelfiles.moc"
