// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/runtimes/literttext.h"
#include "tests/support/suite.h"
#include "tests/support/tflitewriter.h"

#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// Which of the model's operators the rows of a LiteRT profile are.
class TestLitertPlaces : public QObject {
    Q_OBJECT

    static constexpr const char* Convolution = "Convolution (NHWC, F32) IGEMM";
    static constexpr const char* Unary = "Unary Elementwise (NC)";

    /// Each operator reads the one before it.
    static QByteArray chainOf(const std::vector<TfliteWriter::Code>& codes)
    {
        TfliteWriter model;
        int tensor = model.tensor({1, 8, 8, 4});
        for (const TfliteWriter::Code code : codes)
            tensor =
                code == TfliteWriter::Conv2D ? model.convolve(tensor, 4) : model.apply(code, {tensor}, {1, 8, 8, 4});
        return model.bytes();
    }

    static QString placesOf(const std::vector<LitertRow>& rows, const std::vector<TfliteWriter::Code>& codes)
    {
        return operatorsIn(*readContents({litertTable(rows), chainOf(codes)}));
    }

private slots:
    void builtinRowsAreExact()
    {
        const TracePtr trace = readData({"litert/small-int8.builtin.txt", "small-int8.tflite"});
        QCOMPARE(operatorsIn(*trace), u"0 1 2 3 4 5 6 7 8 9"_s);
        QCOMPARE(workIn(*trace), 475'296);
        QCOMPARE(trace->networks[0].connections, 10);
        QCOMPARE(problemKinds(*trace), QStringList());
    }

    void eachSubgraphHasItsOwnOperators()
    {
        const TracePtr trace = readData({"litert/loop.builtin.txt", "models/loop.tflite"});
        QCOMPARE(operatorsIn(*trace, NetworkId(0)), u"0 1 2"_s);
        QCOMPARE(operatorsIn(*trace, NetworkId(1)), u"- 0"_s);
        QCOMPARE(operatorsIn(*trace, NetworkId(2)), u"- 0 1 2"_s);
    }

    void rowsWithoutIndicesGoByTheirOutputs()
    {
        QCOMPARE(placesOf({{"CONV_2D", "[t2]"}, {"RELU", "[t3]"}}, {TfliteWriter::Conv2D, TfliteWriter::Relu}),
                 u"0 1"_s);
    }

    void aPartitionHasWhatItsOutputsNeed()
    {
        using enum TfliteWriter::Code;
        QCOMPARE(placesOf({{"TfLiteNnapiDelegate", "[t3]:4"}, {"PAD", "[t4]:2"}, {"TfLiteNnapiDelegate", "[t5]:5"}},
                          {Conv2D, Relu, Pad, Relu}),
                 u"0+1 2 3"_s);
    }

    void xnnpackRowsAreInferred()
    {
        QCOMPARE(operatorsIn(*readData({"litert/small-int8.xnnpack.txt", "small-int8.tflite"})),
                 u"0? 1? 2? 3? 4? 5? 6 7? 8? 9"_s);
    }

    void xnnpackMayFuseAndInsert()
    {
        using enum TfliteWriter::Code;
        QCOMPARE(placesOf({xnnpackRow(Convolution, 0), xnnpackRow(Convolution, 1), xnnpackRow(Unary, 2)},
                          {Pad, Conv2D, Relu, Conv2D, Relu}),
                 u"0+1+2? 3? 4?"_s);
        QCOMPARE(placesOf({xnnpackRow("Convert (NC, F32, F16)", 0), xnnpackRow(Convolution, 1)}, {Conv2D}), u"- 0?"_s);
    }

    void onlyAConversionToIntegersQuantises()
    {
        const auto quantises = [](const char* type) {
            return readContents({litertTable({xnnpackRow(type, 0), xnnpackRow(Convolution, 1)})})->layers[0].quantises;
        };
        QVERIFY(quantises("Convert (NC, F32, QS8)") && !quantises("Convert (NC, F32, F16)"));
    }

    void whatIsNotSafeStaysUnmapped()
    {
        using enum TfliteWriter::Code;
        QCOMPARE(placesOf({xnnpackRow(Convolution, 0), xnnpackRow(Unary, 1)}, {Conv2D, Relu, Relu}), u"0? -"_s);
        QCOMPARE(placesOf({xnnpackRow(Convolution, 0), xnnpackRow("Softmax (NC, F32)", 1)}, {Conv2D, Relu}), u"- -"_s);

        const TracePtr merged = readData({"litert/partitions.xnnpack.txt", "models/partitions.tflite"});
        QCOMPARE(operatorsIn(*merged), u"7 - - - 3"_s);
        QCOMPARE(problemKinds(*merged), (QStringList{u"rows-merged"_s, u"model-partly-joined"_s}));
    }

    void anotherModelIsRefused()
    {
        QVERIFY(!refusalOf([] { readData({"litert/blazeface.xnnpack.pb", "models/loop.tflite"}); }).isEmpty());
        for (const char* profile :
             {"litert/small-int8.builtin.txt", "litert/blazeface.xnnpack.pb", "litert/loop.xnnpack.txt"}) {
            const QString refusal = refusalOf([&] { readData({profile, "models/partitions.tflite"}); });
            QVERIFY2(refusal.contains(u"is not the model that ran"), profile);
        }
    }
};

NNSCOPE_SUITE(TestLitertPlaces)
#include "tst_litertplaces.moc"
