// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/manualpage.h"

#include "views/common/theme.h"

#include <QEvent>
#include <QRegularExpression>
#include <QResizeEvent>
#include <QTextBlock>
#include <QTextTable>

#include <algorithm>
#include <vector>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr int PageMargin = 24;

/// As Markdown viewers on the web name a heading, so that one link works there and here.
QString anchorOfHeading(const QString& heading)
{
    static const QRegularExpression dropped(uR"([^\w\- ])"_s, QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(dropped).replace(u' ', u'-');
}

bool isCodeLine(const QTextBlock& block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
}

/// A cursor that selects each piece of like text. Unlike a block's iterator, it outlasts a change of format.
std::vector<QTextCursor> piecesOfText(QTextDocument& document)
{
    std::vector<QTextCursor> pieces;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto piece = block.begin(); !piece.atEnd(); ++piece) {
            QTextCursor& cursor = pieces.emplace_back(&document);
            cursor.setPosition(piece.fragment().position());
            cursor.setPosition(cursor.position() + piece.fragment().length(), QTextCursor::KeepAnchor);
        }
    }
    return pieces;
}

void dressBlock(const QTextBlock& block)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(block.previous().isValid() ? 22 : 0);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOfHeading(block.text())});
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    } else if (isCodeLine(block)) {
        format.setBackground(Theme::current().panel);
        format.setNonBreakableLines(false);
        format.setTopMargin(isCodeLine(block.previous()) ? 0 : 10);
        format.setBottomMargin(isCodeLine(block.next()) ? 0 : 10);
    } else if (!cursor.currentTable()) {
        format.setTopMargin(block.textList() ? 4 : 10);
        format.setBottomMargin(block.textList() ? 4 : 10);
        format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
    }
    cursor.setBlockFormat(format);
}

void dressTable(QTextTable& table)
{
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(6);
    format.setBottomMargin(14);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat ruled = cell.format().toTableCellFormat();
            ruled.setBottomBorder(1);
            ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            ruled.setBottomBorderBrush(Theme::current().grid);
            ruled.setBackground(row == 0 ? QBrush(Theme::current().panel) : QBrush());
            cell.setFormat(ruled);
        }
    }
}

} // namespace

ManualPage::ManualPage(QWidget* parent)
    : QTextBrowser(parent)
{
    setAccessibleName(u"Page of the manual"_s);
    setOpenExternalLinks(true);
    setFrameShape(QFrame::NoFrame);
    // A bar that came and went would change the pictures' size, and so the need for it.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    document()->setDocumentMargin(PageMargin);
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
        dress();
        fitPictures();
        scrollToAnchor(url.fragment());
    });
}

void ManualPage::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        dress();
}

void ManualPage::resizeEvent(QResizeEvent* event)
{
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitPictures();
}

void ManualPage::dress()
{
    QTextCursor edit(document());
    edit.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        dressBlock(block);
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame))
            dressTable(*table);
    }
    QTextCharFormat link;
    link.setForeground(Theme::current().accent);
    for (QTextCursor& piece : piecesOfText(*document())) {
        if (!piece.charFormat().anchorHref().isEmpty())
            piece.mergeCharFormat(link);
    }
    edit.endEditBlock();
}

// The pictures are scaled here, since Qt would drop pixels as it draws them, and their text with those.
void ManualPage::fitPictures()
{
    for (QTextCursor& piece : piecesOfText(*document())) {
        QTextImageFormat format = piece.charFormat().toImageFormat();
        if (!format.isValid())
            continue;
        const QUrl url = document()->baseUrl().resolved(QUrl(format.name()));
        const QImage whole(url.toLocalFile());
        if (whole.isNull())
            continue;
        const int width = std::clamp(viewport()->width() - 2 * PageMargin - 2, 1, whole.width());
        QImage fitted = whole.scaledToWidth(qRound(width * devicePixelRatio()), Qt::SmoothTransformation);
        fitted.setDevicePixelRatio(devicePixelRatio());
        document()->addResource(QTextDocument::ImageResource, url, fitted);
        format.setWidth(width);
        format.setHeight(fitted.deviceIndependentSize().height());
        piece.setCharFormat(format);
    }
}

} // namespace nnscope
