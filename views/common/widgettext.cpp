// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/widgettext.h"

#include "views/common/theme.h"

#include <QAbstractItemView>
#include <QFontMetricsF>
#include <QLabel>
#include <QPainter>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {

QString asButtonText(const QString& text)
{
    return QString(text).replace(u'&', u"&&"_s);
}

QString fittingForm(const QStringList& forms, const QFontMetricsF& metrics, double width)
{
    // No letter is narrower than a pixel, so a name of any length takes no time.
    const auto fits = [&](const QString& form) {
        return static_cast<double>(form.size()) <= width && metrics.horizontalAdvance(form) <= width;
    };
    const auto found = std::ranges::find_if(forms, fits);
    return found == forms.end() ? QString() : *found;
}

QLabel* newPlainLabel()
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QLabel* newHeading(const QString& text, double scale)
{
    QLabel* label = newPlainLabel();
    label->setText(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

void showNote(QLabel& label, const QString& text, bool isWarning)
{
    QPalette colors;
    colors.setColor(QPalette::WindowText, isWarning ? Theme::current().warning : Theme::current().mutedText);
    label.setPalette(colors);
    label.setText(text);
}

void paintWhenEmpty(QAbstractItemView& view, const QString& text)
{
    if (view.model()->rowCount() > 0)
        return;
    QPainter painter(view.viewport());
    painter.setPen(Theme::current().mutedText);
    painter.drawText(view.viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
}

} // namespace nnscope
